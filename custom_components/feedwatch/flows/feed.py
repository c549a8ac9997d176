"""The dialogs "Add feed" and "Reconfigure"."""

from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector

from ..manage import SeveralFeedsError, async_prepare, hand_over, update_feed
from ..messages import RefusedError
from ..runtime import loaded_runtime
from ..source.address import without_secrets
from .form import feed_schema, from_form, to_form


class FeedFlow(ConfigSubentryFlow):
    """Tries a feed before it is stored. A form that is refused keeps what was typed."""

    def __init__(self) -> None:
        self._typed: dict[str, Any] = {}
        self._choices: list[selector.SelectOptionDict] = []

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
        subentry = self._get_reconfigure_subentry()
        self._typed = to_form({**subentry.data, "name": subentry.title})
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

    async def _async_submit(self, link: str | None = None) -> SubentryFlowResult:
        try:
            feed = None
            if self.source == SOURCE_RECONFIGURE:
                feeds = loaded_runtime(self.hass).coordinator.feeds
                feed = feeds[self._get_reconfigure_subentry().subentry_id]
            given = from_form(self._typed, feed.data if feed else {})
            prepared = await async_prepare(self.hass, given, feed, link=link, ask=True)
            if feed:
                update_feed(self.hass, feed, prepared)
                return self.async_abort(reason="reconfigure_successful")
        except SeveralFeedsError as several:
            self._choices = [
                {"value": one.url, "label": f"{one.title} {without_secrets(one.url)}".strip()}
                for one in several.links
            ]
            return await self.async_step_choose()
        except RefusedError as error:
            return self._show_form(error)
        hand_over(self.hass, prepared)
        return self.async_create_entry(title=prepared.title, data=prepared.data)

    def _show_form(self, error: RefusedError | None = None) -> SubentryFlowResult:
        adding = self.source != SOURCE_RECONFIGURE
        return self.async_show_form(
            step_id="user" if adding else "reconfigure",
            data_schema=self.add_suggested_values_to_schema(
                feed_schema(self._typed, adding=adding), self._typed
            ),
            errors={"base": error.reason} if error else None,
            description_placeholders=error.details if error else None,
        )
