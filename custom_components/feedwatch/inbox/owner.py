"""Whose trigger it is, which decides the inbox that it shares.

Home Assistant has no public way to tell. Tests pin the one that is used here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.core import State
from homeassistant.helpers.entity import Entity
from homeassistant.util.ulid import ulid_now

from ..core.digest import digest

AUTOMATION = "automation"
TEMPLATE = "template"


@dataclass(frozen=True, slots=True)
class InboxName:
    """What an inbox goes by, also across restarts.

    | Owner | Name |
    |---|---|
    | An automation | `id:<its id>` |
    | One with no id | `<its entity id>#<a digest of all but its alias>` |
    | A template | `template:<its unique id, or its entities' names>#` |
    | Anything else, such as a script that waits | `other:<a new id>` |
    """

    text: str

    @property
    def domain(self) -> str | None:
        """The integration that attaches the owner's triggers again after a reload."""
        if self.text.startswith(("id:", f"{AUTOMATION}.")):
            return AUTOMATION
        return TEMPLATE if self.text.startswith(f"{TEMPLATE}:") else None

    @property
    def automation_id(self) -> str | None:
        """The automation's own id, if it has one."""
        return self.text.removeprefix("id:") if self.text.startswith("id:") else None

    @property
    def label(self) -> str:
        """The part that users know."""
        return self.automation_id or self.text.rpartition("#")[0].removeprefix(f"{TEMPLATE}:")

    @property
    def content(self) -> str:
        """The digest of an automation with no id."""
        return "" if self.automation_id else self.text.rpartition("#")[2]


def owner_of(action: object) -> tuple[InboxName, str | None]:
    """The name of the inbox for a trigger's action, and the automation's entity id if it is one."""
    owner = getattr(action, "__self__", None)
    if isinstance(owner, Entity) and owner.entity_id.startswith(f"{AUTOMATION}."):
        if owner.unique_id:
            return InboxName(f"id:{owner.unique_id}"), owner.entity_id
        config = {**(getattr(owner, "raw_config", None) or {}), "alias": None}
        content = digest(repr(sorted(config.items())))
        return InboxName(f"{owner.entity_id}#{content:016x}"), owner.entity_id
    if f".{TEMPLATE}." in type(owner).__module__ and (config := getattr(owner, "config", {})):
        return InboxName(f"{TEMPLATE}:{_template_label(config)}#"), None
    return InboxName(f"other:{ulid_now()}"), None


def _template_label(config: Mapping[str, Any]) -> str:
    not_entities = ("triggers", "conditions", "actions")
    lists = (part for key, part in config.items() if key not in not_entities)
    entities = (entity for part in lists if isinstance(part, list) for entity in part)
    names = (entity.get("unique_id") or entity.get("name") for entity in entities)
    texts = (str(getattr(name, "template", name)) for name in names)
    return config.get("unique_id") or ", ".join(texts)


def has_room(state: State) -> bool:
    """Whether an automation or a script would start one more run, and end no other for it."""
    return bool(state.attributes.get("current", 0) < state.attributes.get("max", 1))
