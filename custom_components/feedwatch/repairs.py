"""The repairs that can be done in a dialog."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, override

import probatio
from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from .const import DOMAIN, SIGNAL_OUTBOX
from .core.deliveries import Status, rescheduled
from .feeds.collection import Feeds
from .feeds.feed import Feed
from .feeds.feedreader import feeds_to_copy
from .feeds.manage import async_prepare, given_settings
from .feeds.transfer import async_import
from .flows.form import CREDENTIAL_FIELDS, to_form
from .flows.opml import placeholders_of
from .notices.issues import Issue
from .notices.messages import RefusedError
from .notices.times import now
from .outbox.outbox import Outbox
from .runtime import async_feeds, async_runtime

# How long a dialog waits for the outcome of deliveries that are sent again.
OUTCOME_SECONDS = 10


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
                return await self._async_repair(user_input) or self.async_create_entry(data={})
            user_input = await self._async_suggestions()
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

    async def _async_suggestions(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        """Do the repair, or raise RefusedError. An abort says what is left, and keeps it."""


class CredentialsFlow(_Flow):
    """Tries new credentials for a feed that answers 401 or 403."""

    def _feed_in(self, feeds: Feeds) -> Feed:
        feed_id = str((self.data or {})["subject"])
        if (feed := feeds.by_id.get(feed_id)) is None:
            raise RefusedError("no_such_feed")
        return feed

    @override
    def _schema(self) -> probatio.Schema:
        return probatio.Schema(CREDENTIAL_FIELDS)

    @override
    async def _async_suggestions(self) -> dict[str, Any]:
        form = to_form(self._feed_in(await async_feeds(self.hass)).data)
        return dict(form["access"])

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        feeds = await async_feeds(self.hass)
        feed = self._feed_in(feeds)
        given = given_settings(feed) | dict.fromkeys(map(str, CREDENTIAL_FIELDS)) | user_input
        prepared = await async_prepare(feeds, given, feed, always_try=True)
        (await async_feeds(self.hass)).update(feed, prepared)


class CopyFlow(_Flow):
    """Copies the feeds of the built-in feedreader, and leaves its entries alone."""

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        loaded = partial(async_feeds, self.hass)
        report = await async_import(loaded, feeds_to_copy(self.hass, (await loaded()).entry))
        if not report.skipped:
            return None
        return self.async_abort(reason="imported", description_placeholders=placeholders_of(report))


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
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        outbox = (await async_runtime(self.hass)).outbox
        ids = [one.id for one in outbox.with_status(Status.FAILED)]
        for delivery_id in ids:
            async with outbox.editing(delivery_id) as delivery:
                if user_input["remedy"] == "retry":
                    await outbox.async_update(rescheduled(delivery, now()))
                else:
                    await outbox.async_cancel(delivery)
        await self._async_wait(outbox, ids)
        counts = Counter(outbox.deliveries[one].status for one in ids if one in outbox.deliveries)
        if not (counts[Status.WAITING] or outbox.with_status(Status.FAILED)):
            return None
        placeholders = {str(status): str(counts[status]) for status in Status}
        return self.async_abort(reason="tried", description_placeholders=placeholders)

    async def _async_wait(self, outbox: Outbox, ids: list[str]) -> None:
        """Return when each has had an attempt, or when that takes too long."""
        tried = asyncio.Event()

        @callback
        def look() -> None:
            if all(outbox.deliveries[one].attempts for one in ids if one in outbox.deliveries):
                tried.set()

        stop = async_dispatcher_connect(self.hass, SIGNAL_OUTBOX, look)
        look()
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), OUTCOME_SECONDS)
        stop()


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
