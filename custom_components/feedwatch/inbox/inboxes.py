"""The inboxes of all automations, and what becomes of them when those are edited.

They belong to Home Assistant and not to the config entry, as the automations do.
"""

from collections.abc import Mapping
from functools import partial
from itertools import count
from operator import attrgetter

from homeassistant.const import ATTR_RESTORED, STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.start import async_at_started
from homeassistant.setup import async_when_setup

from ..const import DOMAIN
from ..core.news import Announcement, Kind, TriggerRef, Waiting
from ..notices.issues import Issue
from ..storage import news as stored
from ..storage.database import get_database
from ..storage.news import RoutedAnnouncement
from ..worker.pool import get_worker
from .inbox import Entry, Inbox, Shared
from .owner import AUTOMATION, TEMPLATE, Name
from .turn import Receiver

_RELOADED = {AUTOMATION: "automation_reloaded", TEMPLATE: "event_template_reloaded"}


class Inboxes:
    """Triggers attach at any time. What waits for them is read when Feedwatch is set up."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.by_name: dict[str, Inbox] = {}
        self._hass = hass
        self._database = get_database(hass)
        self._shared = Shared(hass, self._database, get_worker(hass))
        self._known: set[str] | None = None
        self._started: set[str] = set()
        self._post_ids = count(1)
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry)
        for domain, reloaded in _RELOADED.items():
            hass.bus.async_listen(reloaded, callback(partial(self._settle, domain)))
            async_when_setup(hass, domain, self._async_on_setup)

    async def async_load(self) -> None:
        """Take what a newly opened database holds."""
        waiting, known, last_id = await self._database.async_read(stored.load_inboxes)
        self._known, self._post_ids = known, count(last_id + 1)
        for name in {*waiting, *known, *self.by_name}:
            inbox = self._get(Name(name))
            inbox.entries = [Entry(one) for one in waiting.get(name, ())]
            if not (inbox.name.domain or inbox.receivers):
                self._delete(inbox)
        for domain in self._started:
            self._settle(domain)

    @callback
    def forget(self) -> None:
        """The database is deleted. Automations keep their triggers."""
        self._known = None
        for inbox in self.by_name.values():
            inbox.entries = []

    @callback
    def set_open(self, is_open: bool) -> None:
        """Begin to hand over, or let everything wait."""
        self._shared.is_open = is_open
        for inbox in self.by_name.values():
            inbox.wake()

    def has_started(self, context: Context) -> bool:
        """Whether a call comes from a run that an inbox has started."""
        return context.parent_id in self._shared.runs

    @callback
    def attach(self, name: Name, entity_id: str | None, receiver: Receiver) -> CALLBACK_TYPE:
        """Add a trigger to its owner's inbox, and return what takes it out."""
        inbox = self._get(name)
        taker = inbox.attach(receiver, entity_id)

        @callback
        def detach() -> None:
            inbox.detach(taker)
            # With no reload to wait for, this is no edit.
            if not inbox.receivers and (name.domain is None or self._is_deleted(inbox)):
                self._delete(inbox)

        return detach

    def of_automation(self, entity_id: str) -> Inbox | None:
        """The inbox of an automation that is on, and has one of our triggers."""
        found = (one for one in self.by_name.values() if one.entity_id == entity_id)
        return next((one for one in found if one.receivers), None)

    def new_id(self) -> int:
        """The number of the next announcement."""
        return next(self._post_ids)

    async def async_address(self, announcement: Announcement) -> RoutedAnnouncement:
        """Find the triggers that want an announcement's news."""
        takers: dict[str, dict[int, list[TriggerRef]]] = {}
        for inbox in list(self.by_name.values()):
            for taker, receiver in inbox.collectors.items():
                for number, keys in await self._async_wanted(receiver, announcement):
                    by_number = takers.setdefault(inbox.name.text, {})
                    by_number.setdefault(number, []).append(taker._replace(keys=keys))
        post_id, news = self.new_id(), announcement.news
        rows = {
            name: [Waiting(post_id, n, news[n].kind, tuple(wanted[n])) for n in sorted(wanted)]
            for name, wanted in takers.items()
        }
        return RoutedAnnouncement(post_id, announcement, rows)

    @callback
    def deliver(self, post: RoutedAnnouncement, contexts: Mapping[int, Context]) -> None:
        """Put the rows of a stored announcement into their inboxes. `contexts` are by news."""
        lost = [
            row
            for name, rows in post.inboxes.items()
            for row in self._get(Name(name)).put(Entry(r, contexts.get(r.number)) for r in rows)
        ]
        if lost:
            self._database.write_soon(stored.remove, lost)

    async def _async_wanted(
        self, receiver: Receiver, announcement: Announcement
    ) -> list[tuple[int, tuple[str, ...] | None]]:
        """The numbers of the news that a trigger wants, each with its choice from a batch."""
        news = {n: one for n, one in enumerate(announcement.news) if one.kind is receiver.kind}
        if not news or not receiver.aims_at(announcement.origin.device_id):
            return []
        items = {item.key: item for one in news.values() for item in one.items}
        keys = tuple(await self._shared.worker.async_passing(receiver.filter, items))
        chosen = keys if receiver.kind is Kind.NEW_BATCH and len(keys) < len(items) else None
        return [(n, chosen) for n, one in news.items() if any(i.key in keys for i in one.items)]

    def _get(self, name: Name) -> Inbox:
        if name.text not in self.by_name:
            self.by_name[name.text] = Inbox(self._shared, name)
        return self.by_name[name.text]

    def _delete(self, inbox: Inbox) -> None:
        inbox.close()
        self.by_name.pop(inbox.name.text, None)

    async def _async_on_setup(self, hass: HomeAssistant, domain: str) -> None:
        @callback
        def on_started(_hass: HomeAssistant) -> None:
            self._started.add(domain)
            self._settle(domain)

        async_at_started(hass, on_started)

    @callback
    def _settle(self, domain: str, _cause: object = None) -> None:
        """All of a domain's owners that will attach their triggers have done so by now."""
        if self._known is None or domain not in self._started:
            return
        inboxes = [one for one in self.by_name.values() if one.name.domain == domain]
        left = [one for one in inboxes if not one.receivers and not self._is_broken(one)]
        new = [one for one in inboxes if one.receivers and one.name.text not in self._known]
        self._pass_on([one for one in left if not one.name.automation_id], list(new))
        for inbox in left:
            self._delete(inbox)
        added, removed = {one.name.text for one in new}, {one.name.text for one in left}
        if added or removed & self._known:
            self._known = (self._known | added) - removed
            self._database.write_soon(stored.know_inboxes, added, removed)
        for inbox in inboxes:
            inbox.wake()

    def _pass_on(self, left: list[Inbox], new: list[Inbox]) -> None:
        """An owner with no id is known again by its content, or else by its entity id."""
        for trait in (attrgetter("content"), attrgetter("label")):
            for old in list(left):
                value = trait(old.name)
                if heir := next((one for one in new if value and trait(one.name) == value), None):
                    self._merge(old, heir)
                    left.remove(old)
                    new.remove(heir)
        # With no new owner about, these were simply deleted.
        for old in left if new else ():
            if old.entries:
                old.count_loss(Issue.INBOX_LOST, len(old.entries))

    def _merge(self, old: Inbox, heir: Inbox) -> None:
        rows = {(e.waiting.announcement, e.waiting.number): e for e in old.entries + heir.entries}
        old.entries, heir.entries = [], [rows[place] for place in sorted(rows)]
        self._database.write_soon(stored.rename_inbox, old.name.text, heir.name.text)

    def _is_broken(self, inbox: Inbox) -> bool:
        """An edit with a mistake leaves the automation unavailable. Its items wait for the fix."""
        state = self._hass.states.get(self._registered(inbox) or inbox.name.label)
        if state is None or state.attributes.get(ATTR_RESTORED):
            return False
        return state.state == STATE_UNAVAILABLE

    def _is_deleted(self, inbox: Inbox) -> bool:
        """Deleting an automation in the UI, or disabling its entity, reloads nothing."""
        entry = er.async_get(self._hass).async_get(self._registered(inbox) or "")
        return inbox.name.automation_id is not None and (entry is None or entry.disabled)

    def _registered(self, inbox: Inbox) -> str | None:
        registry, automation_id = er.async_get(self._hass), inbox.name.automation_id
        return automation_id and registry.async_get_entity_id(AUTOMATION, AUTOMATION, automation_id)

    @callback
    def _on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        for inbox in list(self.by_name.values()):
            is_this = inbox.entity_id == event.data["entity_id"]
            if is_this and not inbox.receivers and self._is_deleted(inbox):
                self._delete(inbox)


@singleton(f"{DOMAIN}_inboxes")
def get_inboxes(hass: HomeAssistant) -> Inboxes:
    """The inboxes."""
    return Inboxes(hass)
