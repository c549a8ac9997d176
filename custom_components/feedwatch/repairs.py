"""The repairs that can be done in a dialog."""

from abc import ABC, abstractmethod
from typing import Any, override

import probatio
from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .core.deliveries import Status, rescheduled
from .feed import Feed
from .flows.form import CREDENTIAL_FIELDS
from .issues import Issue
from .manage import async_prepare, update_feed
from .messages import RefusedError
from .runtime import loaded_runtime
from .transfer import async_import, feedreader_feeds


class _Flow(RepairsFlow, ABC):
    """A dialog that needs the integration to be loaded."""

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        """Open the dialog. Home Assistant passes the repair's data, which is no input."""
        return await self.async_step_confirm()

    async def async_step_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        """Show the form, and do the repair when it is sent."""
        refusal = None
        try:
            if user_input is not None:
                await self._async_repair(user_input)
                return self.async_create_entry(data={})
            user_input = self._suggestions()
        except RefusedError as error:
            refusal = error
        issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
        texts = (issue and issue.translation_placeholders) or {}
        return self.async_show_form(
            step_id="confirm",
            data_schema=self.add_suggested_values_to_schema(self._schema(), user_input),
            errors={"base": refusal.reason} if refusal else None,
            description_placeholders=texts | (refusal.details if refusal else {}),
        )

    def _schema(self) -> probatio.Schema:
        return probatio.Schema({})

    def _suggestions(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        """Do the repair, or raise RefusedError."""


class CredentialsFlow(_Flow):
    """Tries new credentials for a feed that answers 401 or 403."""

    def _feed(self) -> Feed:
        feed_id = str((self.data or {})["subject"])
        if (feed := loaded_runtime(self.hass).coordinator.feeds.get(feed_id)) is None:
            raise RefusedError("no_such_feed")
        return feed

    @override
    def _schema(self) -> probatio.Schema:
        return probatio.Schema(CREDENTIAL_FIELDS)

    @override
    def _suggestions(self) -> dict[str, Any]:
        return dict(self._feed().data)

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        feed = self._feed()
        cleared = dict.fromkeys(map(str, CREDENTIAL_FIELDS))
        given = {**feed.data, "name": feed.name, **cleared, **user_input}
        update_feed(self.hass, feed, await async_prepare(self.hass, given, feed, always_try=True))


class CopyFlow(_Flow):
    """Copies the feeds of the built-in feedreader, and leaves its entries alone."""

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        ours = loaded_runtime(self.hass).coordinator.feeds.values()
        await async_import(self.hass, feedreader_feeds(self.hass, (f.settings.url for f in ours)))


class DeliveriesFlow(_Flow):
    """Sends the failed deliveries again, or deletes them."""

    @override
    def _schema(self) -> probatio.Schema:
        config = selector.SelectSelectorConfig(
            options=["retry", "delete"], translation_key="remedy"
        )
        return probatio.Schema(
            {probatio.Required("remedy", default="retry"): selector.SelectSelector(config)}
        )

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        outbox = loaded_runtime(self.hass).outbox
        for failed in outbox.with_status(Status.FAILED):
            async with outbox.editing(failed.id) as delivery:
                if user_input["remedy"] == "retry":
                    await outbox.async_update(rescheduled(delivery, dt_util.utcnow().timestamp()))
                else:
                    await outbox.async_cancel(delivery)


_FLOWS: dict[object, type[RepairsFlow]] = {
    Issue.FEED_AUTH: CredentialsFlow,
    Issue.COPY_FEEDREADER: CopyFlow,
    Issue.DELIVERY_FAILED: DeliveriesFlow,
}


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, str | int | float | None] | None
) -> RepairsFlow:
    """The dialog for a repair. Those that report a loss only ask to be acknowledged."""
    return _FLOWS.get((data or {}).get("kind"), ConfirmRepairFlow)()
