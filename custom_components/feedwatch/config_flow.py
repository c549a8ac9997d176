"""Setting up the integration, and its options."""

from typing import Any, override

import probatio
from homeassistant.config_entries import (
    SOURCE_USER,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryFlow,
    FlowType,
    OptionsFlow,
    SubentryFlowContext,
)
from homeassistant.core import callback
from homeassistant.helpers import selector

from .const import (
    DOMAIN,
    OPTION_KEEP_DAYS,
    OPTION_SIDEBAR,
    SUBENTRY_FEED,
    SUBENTRY_OPML,
    SUBENTRY_TOPIC,
)
from .core.items.retention import DEFAULT_KEEP_DAYS
from .feeds.settings import clean_options
from .flows.blueprints import async_install_blueprints
from .flows.dialog import changes_in, show_form
from .flows.feed import FeedFlow
from .flows.form import NUMBER, QUIET_HOURS, fields_for
from .flows.opml import OpmlFlow
from .flows.topic import TopicFlow
from .notices.messages import RefusedError, as_markdown

_OPTIONS = fields_for(QUIET_HOURS) | {
    probatio.Optional(OPTION_KEEP_DAYS): NUMBER,
    probatio.Optional(OPTION_SIDEBAR): selector.BooleanSelector(),
    probatio.Optional("install_blueprints", default=False): selector.BooleanSelector(),
}


class FeedwatchConfigFlow(ConfigFlow, domain=DOMAIN):
    """Asks for nothing, and leads to "Add feed"."""

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> OptionsFlow:
        return FeedwatchOptionsFlow()

    @classmethod
    @callback
    @override
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        return {SUBENTRY_FEED: FeedFlow, SUBENTRY_TOPIC: TopicFlow, SUBENTRY_OPML: OpmlFlow}

    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is None:
            return self.async_show_form(step_id="user")
        return self.async_create_entry(title="Feedwatch", data={})

    @override
    async def async_on_create_entry(self, result: ConfigFlowResult) -> ConfigFlowResult:
        flow = await self.hass.config_entries.subentries.async_init(
            (result["result"].entry_id, SUBENTRY_FEED),
            context=SubentryFlowContext(source=SOURCE_USER),
        )
        result["next_flow"] = (FlowType.CONFIG_SUBENTRIES_FLOW, flow["flow_id"])
        return result


class FeedwatchOptionsFlow(OptionsFlow):
    """What holds for all feeds, and the blueprints."""

    _opened: dict[str, Any]

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show the options, and save those that were changed."""
        stored = dict(self.config_entry.options)
        if user_input is None:
            self._opened = {OPTION_KEEP_DAYS: DEFAULT_KEEP_DAYS, OPTION_SIDEBAR: True} | stored
            return show_form(self, "init", _OPTIONS, self._opened)
        # An empty box must not delete items that were meant to be kept.
        unchanged = {name: self._opened[name] for name in (OPTION_KEEP_DAYS, OPTION_SIDEBAR)}
        try:
            options = clean_options(stored | changes_in(unchanged | user_input, self._opened))
            if not user_input["install_blueprints"]:
                return self.async_create_entry(data=options)
            copied, kept = await async_install_blueprints(self.hass)
        except RefusedError as error:
            return show_form(self, "init", _OPTIONS, user_input, error)
        self.hass.config_entries.async_update_entry(self.config_entry, options=options)
        return self.async_abort(
            reason="blueprints_kept" if kept else "blueprints_installed",
            description_placeholders={
                "count": str(len(copied)),
                "kept": as_markdown(", ".join(kept)),
            },
        )
