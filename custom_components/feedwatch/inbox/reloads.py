"""What becomes of an inbox when its automation is edited, broken or deleted."""

from functools import partial
from operator import attrgetter

from homeassistant.const import ATTR_RESTORED, STATE_ON, STATE_UNAVAILABLE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.start import async_at_started
from homeassistant.setup import async_when_setup

from ..notices.issues import Issue
from ..storage import news as stored
from ..storage.database import get_database
from .inbox import Inbox
from .owner import AUTOMATION, TEMPLATE

_RELOADED = {AUTOMATION: "automation_reloaded", TEMPLATE: "event_template_reloaded"}


class ReloadWatcher:
    """Deletes the inboxes whose owners are gone, or passes them on to their edited owners."""

    def __init__(self, hass: HomeAssistant, inboxes: dict[str, Inbox]) -> None:
        self._hass = hass
        self._database = get_database(hass)
        self._inboxes = inboxes
        self._known: set[str] | None = None
        self._started: set[str] = set()
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry)
        for domain, reloaded in _RELOADED.items():
            hass.bus.async_listen(reloaded, callback(partial(self._settle, domain)))
            async_when_setup(hass, domain, self._async_on_setup)

    @callback
    def set_known(self, known: set[str] | None) -> None:
        """Take the names of the inboxes that had an owner. None means that there is no database."""
        self._known = known
        for inbox in list(self._inboxes.values()):
            if inbox.name.domain is None:
                self.delete_if_orphaned(inbox)
        for domain in self._started:
            self._settle(domain)

    @callback
    def delete_if_orphaned(self, inbox: Inbox) -> None:
        """Delete an inbox that has no trigger, unless a reload may yet bring one."""
        if not inbox.triggers and (inbox.name.domain is None or self._is_deleted(inbox)):
            self._delete(inbox)

    def _delete(self, inbox: Inbox) -> None:
        inbox.close()
        self._inboxes.pop(inbox.name.text, None)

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
        inboxes = [inbox for inbox in self._inboxes.values() if inbox.name.domain == domain]
        orphans = [inbox for inbox in inboxes if not (inbox.triggers or self._is_broken(inbox))]
        new = [inbox for inbox in inboxes if inbox.triggers and inbox.name.text not in self._known]
        unclaimed = self._pass_on([inbox for inbox in orphans if not inbox.name.automation_id], new)
        for inbox in orphans:
            if inbox.entries and unclaimed and not inbox.name.automation_id:
                inbox.count_loss(Issue.INBOX_LOST, len(inbox.entries))
            elif inbox.entries and self._has_lost_its_triggers(inbox):
                inbox.count_loss(Issue.INBOX_UNMATCHED, len(inbox.entries))
            self._delete(inbox)
        added, removed = ({inbox.name.text for inbox in group} for group in (new, orphans))
        if added or removed & self._known:
            self._known = (self._known | added) - removed
            self._database.write_soon(stored.know_inboxes, added, removed)
        for inbox in inboxes:
            inbox.wake()

    def _pass_on(self, orphans: list[Inbox], new: list[Inbox]) -> list[Inbox]:
        """Know an owner with no id by its content, or else its entity id. Return the other new."""
        heirs = list(new)
        for trait in (attrgetter("content"), attrgetter("label")):
            for orphan in list(orphans):
                value = trait(orphan.name)
                if value and (heir := next((h for h in heirs if trait(h.name) == value), None)):
                    heir.inherit(orphan)
                    orphans.remove(orphan)
                    heirs.remove(heir)
        return heirs

    def _has_lost_its_triggers(self, inbox: Inbox) -> bool:
        """The automation is still on, and its Feedwatch triggers were disabled or taken out."""
        entity_id = self._registered(inbox) or inbox.name.label
        return self._hass.states.is_state(entity_id, STATE_ON) and not any(
            other.triggers and other.entity_id == entity_id for other in self._inboxes.values()
        )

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
        for inbox in list(self._inboxes.values()):
            if inbox.entity_id == event.data["entity_id"]:
                self.delete_if_orphaned(inbox)
