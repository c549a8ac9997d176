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

from .const import DOMAIN, OPTION_KEEP_DAYS, OPTION_SIDEBAR, SUBENTRY_FEED, SUBENTRY_OPML
from .core.items.library import DEFAULT_KEEP_DAYS
from .feeds.settings import clean_options
from .flows.blueprints import async_install_blueprints
from .flows.feed import FeedFlow
from .flows.form import NUMBER, QUIET_FIELDS
from .flows.opml import OpmlFlow
from .notices.messages import RefusedError, as_markdown

_OPTIONS = probatio.Schema(
    QUIET_FIELDS
    | {
        probatio.Optional(OPTION_KEEP_DAYS): NUMBER,
        probatio.Optional(OPTION_SIDEBAR): selector.BooleanSelector(),
        probatio.Optional("install_blueprints", default=False): selector.BooleanSelector(),
    }
)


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
        return {SUBENTRY_FEED: FeedFlow, SUBENTRY_OPML: OpmlFlow}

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

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show and take the options."""
        stored = self.config_entry.options
        if user_input is None:
            defaults = {OPTION_KEEP_DAYS: DEFAULT_KEEP_DAYS, OPTION_SIDEBAR: True}
            return self._show_form(defaults | dict(stored))
        # An empty box must not delete items that were meant to be kept.
        kept_options = {k: stored[k] for k in (OPTION_KEEP_DAYS, OPTION_SIDEBAR) if k in stored}
        try:
            options = clean_options(kept_options | user_input)
            if not user_input["install_blueprints"]:
                return self.async_create_entry(data=options)
            copied, kept = await async_install_blueprints(self.hass)
        except RefusedError as error:
            return self._show_form(user_input, error)
        self.hass.config_entries.async_update_entry(self.config_entry, options=options)
        return self.async_abort(
            reason="blueprints_kept" if kept else "blueprints_installed",
            description_placeholders={
                "count": str(len(copied)),
                "kept": as_markdown(", ".join(kept)),
            },
        )

    def _show_form(
        self, values: dict[str, Any], error: RefusedError | None = None
    ) -> ConfigFlowResult:
        return self.async_show_form(
            step_id="init",
            data_schema=self.add_suggested_values_to_schema(_OPTIONS, values),
            errors={"base": error.reason} if error else None,
            description_placeholders=error.details if error else None,
        )
