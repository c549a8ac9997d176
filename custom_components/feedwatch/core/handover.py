"""Which trigger runs for news that waits, also after the automation was edited."""

from collections.abc import Sequence

from .news import TriggerRef, Waiting


def new_triggers(waiting: Waiting, current: Sequence[TriggerRef]) -> list[TriggerRef]:
    """The triggers that may stand in for one that is gone. The others have had their chance."""
    collectors = {ref.id for ref in waiting.triggers}
    return [ref for ref in current if ref.id not in collectors]


def stand_in(
    waiting: Waiting, current: Sequence[TriggerRef], matching: Sequence[TriggerRef]
) -> TriggerRef | None:
    """The trigger that runs in place of the next one, which is gone.

    `matching` are the new triggers that want the news. Each stands in for one old trigger at
    most, and by preference for the one that was in its place.
    """
    attached = {ref.id for ref in current}
    gone = [ref for ref in waiting.triggers if ref.id not in attached]
    in_place = {ref.position: ref for ref in matching}
    heirs = {ref: in_place.pop(ref.position) for ref in gone if ref.position in in_place}
    heirs.update(zip((ref for ref in gone if ref not in heirs), in_place.values(), strict=False))
    return heirs.get(waiting.triggers[waiting.done])


def is_same_trigger(
    earlier: TriggerRef, trigger: TriggerRef, current: Sequence[TriggerRef]
) -> bool:
    """Whether a trigger is an earlier one: it has its settings, or else has taken its place."""
    if any(ref.id == earlier.id for ref in current):
        return earlier.id == trigger.id
    return earlier.position == trigger.position
