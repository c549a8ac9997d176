"""The inboxes of all automations.

They belong to Home Assistant and not to the config entry, as the automations do.
"""

from collections.abc import Mapping
from itertools import count

from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN
from ..core.items.models import Item
from ..core.news import Announcement, Kind, News, Origin
from ..storage import news as stored
from ..storage.database import get_database
from ..storage.news import RoutedAnnouncement
from .inbox import HandoverState, Inbox, InboxEntry
from .owner import InboxName
from .reloads import ReloadWatcher
from .routing import async_route
from .triggers import AttachedTrigger


class Inboxes:
    """Triggers attach at any time. What waits for them is read when Feedwatch is set up."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.by_name: dict[str, Inbox] = {}
        self.announcement_ids = count(1)
        self._hass = hass
        self._database = get_database(hass)
        self._state = HandoverState()
        self._reloads = ReloadWatcher(hass, self.by_name)

    async def async_load(self) -> None:
        """Take what a newly opened database holds."""
        waiting, known, last_id = await self._database.async_read(stored.load_inboxes)
        self.announcement_ids = count(last_id + 1)
        for name in {*waiting, *known, *self.by_name}:
            self._get(name).entries = [InboxEntry(row) for row in waiting.get(name, ())]
        self._reloads.set_known(known)

    @callback
    def forget(self) -> None:
        """The database is deleted. Automations keep their triggers."""
        for inbox in self.by_name.values():
            inbox.entries = []
        self._reloads.set_known(None)

    @callback
    def set_open(self, is_open: bool) -> None:
        """Begin to hand over, or let everything wait."""
        self._state.is_open = is_open
        for inbox in self.by_name.values():
            inbox.wake()

    def has_started(self, context: Context) -> bool:
        """Whether a call comes from a run that an inbox has started."""
        return context.parent_id in self._state.runs

    @callback
    def attach(
        self, name: InboxName, entity_id: str | None, trigger: AttachedTrigger
    ) -> CALLBACK_TYPE:
        """Add a trigger to its owner's inbox, and return what takes it out."""
        inbox = self._get(name.text)
        ref = inbox.attach(trigger, entity_id)

        @callback
        def detach() -> None:
            inbox.detach(ref)
            self._reloads.delete_if_orphaned(inbox)

        return detach

    def of_automation(self, entity_id: str) -> Inbox | None:
        """The inbox of an automation that is on, and has one of our triggers."""
        attached = (inbox for inbox in self.by_name.values() if inbox.triggers)
        return next((inbox for inbox in attached if inbox.entity_id == entity_id), None)

    async def async_address(self, announcement: Announcement) -> RoutedAnnouncement:
        """Find the triggers that want an announcement's news and edits."""
        inboxes = {name: inbox.collectors for name, inbox in self.by_name.items()}
        return await async_route(self._database, announcement, inboxes, self.announcement_ids)

    @callback
    def deliver(self, routed: RoutedAnnouncement, contexts: Mapping[int, Context]) -> None:
        """Put the rows of a stored announcement into their inboxes. `contexts` are by news."""
        for name, rows in routed.inboxes.items():
            if rows:
                self._get(name).put(InboxEntry(row, contexts.get(row.number)) for row in rows)
        if routed.from_edits:
            self.deliver(routed.from_edits, {})

    async def async_item_saved(self, origin: Origin, item: Item, context: Context) -> None:
        """Run the `item_saved` triggers for an item that the context's user has saved."""
        news = News(Kind.ITEM_SAVED, (item,), user_id=context.user_id)
        routed = await self.async_address(Announcement(origin, (news,)))
        if any(routed.inboxes.values()):
            await self._database.write_or_defer(stored.save, routed, announced=True)
            self.deliver(routed, {})

    def _get(self, name: str) -> Inbox:
        if name not in self.by_name:
            self.by_name[name] = Inbox(self._hass, self._state, InboxName(name))
        return self.by_name[name]


@singleton(f"{DOMAIN}_inboxes")
def get_inboxes(hass: HomeAssistant) -> Inboxes:
    """The inboxes."""
    return Inboxes(hass)
