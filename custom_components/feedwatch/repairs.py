"""The repairs that can be done in a dialog."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, override

import probatio
from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.typing import VolDictType

from .const import DOMAIN, SIGNAL_OUTBOX
from .core.deliveries import Delivery, Status, rescheduled
from .feeds.feedreader import feeds_to_copy
from .feeds.manage import async_change_feeds, async_preview, feed_with_id
from .feeds.pages import async_accept_empty_list
from .feeds.settings import ALERT_FETCHES_PER_DAY
from .feeds.transfer import async_import
from .flows.dialog import changes_in, show_form
from .flows.form import LOGIN, fields_for, form_values
from .flows.lists import EMPTY, ListChoice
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
        try:
            if user_input is None:
                return self._show_form(await self._async_suggestions())
            return await self._async_repair(user_input) or self.async_create_entry(data={})
        except RefusedError as error:
            return self._show_form(user_input, error)

    def _show_form(
        self, values: Mapping[str, Any] | None = None, error: RefusedError | None = None
    ) -> RepairsFlowResult:
        issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
        texts = (issue and issue.translation_placeholders) or {}
        return show_form(self, "confirm", self._fields(), values, error, **texts)

    def _fields(self) -> VolDictType:
        return {}

    async def _async_suggestions(self) -> Mapping[str, Any]:
        return {}

    @abstractmethod
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        """Do the repair, or raise RefusedError. An abort says what is left, and keeps it."""


class _FeedFlow(_Flow, ABC):
    """A dialog about one feed."""

    @property
    def _feed_id(self) -> str:
        return str((self.data or {})["subject"])

    async def _async_change(self, changes: dict[str, Any], **options: Any) -> None:
        loaded = partial(async_feeds, self.hass)
        await async_change_feeds(loaded, [self._feed_id], changes, **options)


class CredentialsFlow(_FeedFlow):
    """Tries new credentials for a feed that answers 401 or 403."""

    _opened: Mapping[str, Any] = {}

    @override
    def _fields(self) -> VolDictType:
        return fields_for(LOGIN)

    @override
    async def _async_suggestions(self) -> Mapping[str, Any]:
        values = form_values(feed_with_id(await async_feeds(self.hass), self._feed_id).data)
        self._opened = {name: values[name] for name in LOGIN if name in values}
        return self._opened

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        await self._async_change(changes_in(user_input, self._opened), always_try=True)


class SlowAlertsFlow(_FeedFlow):
    """Polls a feed of alerts every five minutes."""

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> None:
        await self._async_change({"fetches_per_day": ALERT_FETCHES_PER_DAY})


class LostListFlow(_FeedFlow):
    """Offers the lists that a page has now, or takes it that its list is just empty."""

    _lists: ListChoice | None = None

    @override
    def _fields(self) -> VolDictType:
        return self._lists.fields(may_be_empty=True) if self._lists else {}

    @override
    async def _async_suggestions(self) -> Mapping[str, Any]:
        feeds = await async_feeds(self.hass)
        settings = replace(feed_with_id(feeds, self._feed_id).settings, list_selector=None)
        self._lists = ListChoice(settings, None)  # For a page that has no list now.
        self._lists = ListChoice(settings, await async_preview(feeds, settings))
        return {}

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        feeds = await async_feeds(self.hass)
        if not self._lists:
            return await self.async_step_confirm()
        if (chosen := await self._lists.async_chosen(feeds, user_input)) is None:
            return self._show_form()
        if chosen == EMPTY:
            await async_accept_empty_list(feeds, feed_with_id(feeds, self._feed_id))
        else:
            await self._async_change({"list_selector": chosen}, always_try=True)
        return None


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
    def _fields(self) -> VolDictType:
        remedy = selector.SelectSelector(
            {"options": ["retry", "delete"], "translation_key": "remedy"}
        )
        return {probatio.Required("remedy", default="retry"): remedy}

    @override
    async def _async_repair(self, user_input: dict[str, Any]) -> RepairsFlowResult | None:
        outbox = (await async_runtime(self.hass)).outbox
        ids = [delivery.id for delivery in outbox.with_status(Status.FAILED)]
        for delivery_id in ids:
            async with outbox.editing(delivery_id) as delivery:
                if user_input["remedy"] == "retry":
                    await outbox.async_update(rescheduled(delivery, now()))
                else:
                    await outbox.async_cancel(delivery)
        await self._async_wait(outbox, ids)
        counts = Counter(delivery.status for delivery in _still_there(outbox, ids))
        if not (counts[Status.WAITING] or outbox.with_status(Status.FAILED)):
            return None
        placeholders = {str(status): str(counts[status]) for status in Status}
        return self.async_abort(reason="tried", description_placeholders=placeholders)

    async def _async_wait(self, outbox: Outbox, ids: list[str]) -> None:
        """Return when each has had an attempt, or when that takes too long."""
        tried = asyncio.Event()

        @callback
        def check() -> None:
            if all(delivery.attempts for delivery in _still_there(outbox, ids)):
                tried.set()

        stop = async_dispatcher_connect(self.hass, SIGNAL_OUTBOX, check)
        check()
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), OUTCOME_SECONDS)
        stop()


def _still_there(outbox: Outbox, ids: list[str]) -> list[Delivery]:
    return list(filter(None, map(outbox.deliveries.get, ids)))


_FLOWS: dict[object, type[RepairsFlow]] = {
    Issue.FEED_AUTH: CredentialsFlow,
    Issue.SLOW_ALERTS: SlowAlertsFlow,
    Issue.LIST_NOT_FOUND: LostListFlow,
    Issue.COPY_FEEDREADER: CopyFlow,
    Issue.DELIVERY_FAILED: DeliveriesFlow,
}


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, str | int | float | None] | None
) -> RepairsFlow:
    """The dialog for a repair. Those that report a loss only ask to be acknowledged."""
    return _FLOWS.get((data or {}).get("kind"), ConfirmRepairFlow)()
