"""The dialogs "Add feed" and "Reconfigure"."""

from dataclasses import replace
from functools import partial
from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector
from homeassistant.helpers.typing import VolDictType

from ..core.alerts.cap import is_alert
from ..feeds import manage
from ..feeds.collection import Prepared
from ..feeds.settings import CREDENTIALS, leaves_server, without_credentials
from ..notices.messages import RefusedError
from ..polling.finder import SeveralFeedsError
from ..runtime import async_feeds
from .dialog import show_form
from .form import changed_settings, feed_fields, form_values, in_sections, sent_values
from .rules import async_rules_selector
from .typed import without_old_credentials

_ALERTS: VolDictType = {probatio.Required("alerts", default=True): selector.BooleanSelector()}


class FeedFlow(ConfigSubentryFlow):
    """Tries a feed before it is stored. It saves what was changed in the form, and only that."""

    _prepared: Prepared

    def __init__(self) -> None:
        self._opened: dict[str, Any] = {}
        """The feed's settings when the form was opened."""
        self._values = form_values({})
        """What the form holds now."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add a feed."""
        if user_input is None:
            return await self._async_show_form()
        self._values = sent_values(user_input, self._values)
        return await self._async_submit()

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change a feed."""
        try:
            feed = manage.feed_with_id(await async_feeds(self.hass), self._reconfigure_subentry_id)
        except RefusedError as error:
            return self.async_abort(reason=error.reason)
        if user_input is None:
            self._opened = manage.given_settings(feed)
            self._values = form_values(self._opened)
            return await self._async_show_form()
        self._values = sent_values(user_input, self._values)
        if leaves_server(self._opened, self._values["url"]):
            self._values = without_old_credentials(self._values, self._opened)
            self._opened = without_credentials(self._opened)
        changed = changed_settings(self._values, self._opened).keys()
        is_login_only = "url" not in changed and not changed.isdisjoint(CREDENTIALS)
        if is_login_only and leaves_server(feed.data, self._opened["url"]):
            return self.async_abort(reason="moved_meanwhile")
        return await self._async_submit()

    async def async_step_choose(self, user_input: dict[str, Any]) -> SubentryFlowResult:
        """Take the one of a web page's feeds that was chosen."""
        return await self._async_submit(user_input["url"])

    async def async_step_alerts(self, user_input: dict[str, Any]) -> SubentryFlowResult:
        """Take the setting `alerts`, for a new feed whose items have CAP fields."""
        try:
            return await self._async_add(
                replace(self._prepared, data=self._prepared.data | user_input)
            )
        except RefusedError as error:
            return await self._async_show_form(error)

    async def _async_submit(self, link: str | None = None) -> SubentryFlowResult:
        loaded = partial(async_feeds, self.hass)
        changes = changed_settings(self._values, self._opened)
        try:
            if self.source == SOURCE_RECONFIGURE:
                feed_ids = [self._reconfigure_subentry_id]
                await manage.async_change_feeds(loaded, feed_ids, changes, link=link, ask=True)
                return self.async_abort(reason="reconfigure_successful")
            self._prepared = await manage.async_prepare(
                await loaded(), changes, link=link, ask=True
            )
            if _has_unmarked_alerts(self._prepared):
                return show_form(self, "alerts", _ALERTS)
            return await self._async_add(self._prepared)
        except SeveralFeedsError as several:
            return show_form(self, "choose", _choice_of_feeds(several.titles))
        except RefusedError as error:
            return await self._async_show_form(error)

    async def _async_add(self, prepared: Prepared) -> SubentryFlowResult:
        feeds = await async_feeds(self.hass)
        manage.check_room(feeds, prepared.data["url"])
        # Home Assistant stores the subentry as soon as this step returns.
        self.hass.loop.call_soon(feeds.take_in, prepared)
        return self.async_create_entry(title=prepared.title, data=prepared.data)

    async def _async_show_form(self, error: RefusedError | None = None) -> SubentryFlowResult:
        adding = self.source != SOURCE_RECONFIGURE
        fields = feed_fields(self._values, await async_rules_selector(self.hass), adding=adding)
        step_id = "user" if adding else "reconfigure"
        return show_form(self, step_id, fields, in_sections(self._values), error)


def _choice_of_feeds(titles: dict[str, str]) -> VolDictType:
    # Only administrators see this form, and two feeds may differ in their queries alone.
    options = [
        selector.SelectOptionDict(value=url, label=f"{title} {url}".strip())
        for url, title in titles.items()
    ]
    choice = selector.SelectSelector({"options": options, "mode": selector.SelectSelectorMode.LIST})
    return {probatio.Required("url", default=options[0]["value"]): choice}


def _has_unmarked_alerts(prepared: Prepared) -> bool:
    if not prepared.trial or prepared.data.get("alerts"):
        return False
    return any(map(is_alert, prepared.trial.document.items.values()))
