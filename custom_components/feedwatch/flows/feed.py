"""The dialogs "Add feed" and "Reconfigure"."""

from dataclasses import replace
from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector

from ..core.alerts.cap import is_alert
from ..feeds.collection import Feeds, Prepared
from ..feeds.feed import Feed
from ..feeds.manage import async_prepare, check_room, given_settings
from ..feeds.settings import leaves_server
from ..notices.messages import RefusedError
from ..polling.finder import SeveralFeedsError
from ..runtime import async_feeds
from .form import errors_of, feed_schema, from_form, to_form
from .typed import without_old_credentials

_ALERTS = probatio.Schema({probatio.Required("alerts", default=True): selector.BooleanSelector()})


class FeedFlow(ConfigSubentryFlow):
    """Tries a feed before it is stored. A form that is refused keeps what was typed."""

    _prepared: Prepared

    def __init__(self) -> None:
        self._typed: dict[str, Any] = {}
        self._choices: list[selector.SelectOptionDict] = []
        self._shows_old_credentials = True

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add a feed."""
        if user_input is None:
            return self._show_form()
        self._typed = user_input
        return await self._async_submit()

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change a feed."""
        try:
            stored = given_settings(self._feed_in(await async_feeds(self.hass)))
        except RefusedError as error:
            return self.async_abort(reason=error.reason)
        if user_input is None:
            self._typed = to_form(stored)
        elif self._shows_old_credentials and leaves_server(stored, user_input["url"]):
            self._shows_old_credentials = False
            access = user_input.get("access", to_form(stored)["access"])
            user_input = user_input | {"access": without_old_credentials(access, stored)}
        return await self.async_step_user(user_input)

    async def async_step_choose(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Choose one of a web page's feeds."""
        if user_input is not None:
            return await self._async_submit(user_input["url"])
        choice = selector.SelectSelector(
            selector.SelectSelectorConfig(
                options=self._choices, mode=selector.SelectSelectorMode.LIST
            )
        )
        schema = {probatio.Required("url", default=self._choices[0]["value"]): choice}
        return self.async_show_form(step_id="choose", data_schema=probatio.Schema(schema))

    async def async_step_alerts(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Suggest the setting `alerts` for a new feed whose items have CAP fields."""
        if user_input is None:
            return self.async_show_form(step_id="alerts", data_schema=_ALERTS)
        try:
            return await self._async_store(
                replace(self._prepared, data=self._prepared.data | user_input)
            )
        except RefusedError as error:
            return self._show_form(error)

    def _feed_in(self, feeds: Feeds) -> Feed:
        if (feed := feeds.by_id.get(self._reconfigure_subentry_id)) is None:
            raise RefusedError("no_such_feed")
        return feed

    async def _async_submit(self, link: str | None = None) -> SubentryFlowResult:
        try:
            feeds = await async_feeds(self.hass)
            feed = self._feed_in(feeds) if self.source == SOURCE_RECONFIGURE else None
            given = from_form(self._typed, given_settings(feed) if feed else {})
            prepared = self._prepared = await async_prepare(feeds, given, feed, link=link, ask=True)
            if not feed and _has_unmarked_alerts(prepared):
                return await self.async_step_alerts()
            return await self._async_store(prepared)
        except SeveralFeedsError as several:
            # Only administrators see this form, and two feeds may differ in their queries alone.
            self._choices = [
                {"value": url, "label": f"{title} {url}".strip()}
                for url, title in several.titles.items()
            ]
            return await self.async_step_choose()
        except RefusedError as error:
            return self._show_form(error)

    async def _async_store(self, prepared: Prepared) -> SubentryFlowResult:
        feeds = await async_feeds(self.hass)
        if self.source == SOURCE_RECONFIGURE:
            feeds.update(self._feed_in(feeds), prepared)
            return self.async_abort(reason="reconfigure_successful")
        check_room(feeds, prepared.data["url"])
        feeds.expect(prepared)
        return self.async_create_entry(title=prepared.title, data=prepared.data)

    def _show_form(self, error: RefusedError | None = None) -> SubentryFlowResult:
        adding = self.source != SOURCE_RECONFIGURE
        errors = errors_of(error) if error else {}
        return self.async_show_form(
            step_id="user" if adding else "reconfigure",
            data_schema=self.add_suggested_values_to_schema(
                feed_schema(self._typed, errors, adding=adding), self._typed
            ),
            errors=errors or None,
            description_placeholders=error.details if error else None,
        )


def _has_unmarked_alerts(prepared: Prepared) -> bool:
    if not prepared.trial or prepared.data.get("alerts"):
        return False
    return any(map(is_alert, prepared.trial.document.items.values()))
