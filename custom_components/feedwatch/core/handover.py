"""Which trigger runs for news that waits, also after the automation was edited."""

from collections.abc import Sequence

from .news import TriggerRef, Waiting


def new_triggers(waiting: Waiting, current: Sequence[TriggerRef]) -> list[TriggerRef]:
    """The triggers that may stand in for one that is gone. The others have had their chance."""
    takers = {taker.trigger for taker in waiting.takers}
    return [one for one in current if one.trigger not in takers]


def stand_in(
    waiting: Waiting, current: Sequence[TriggerRef], matching: Sequence[TriggerRef]
) -> TriggerRef | None:
    """The trigger that takes the turn of the next taker, which is gone.

    `matching` are the new triggers that want the news. Each stands in for one taker at most,
    and by preference for the one that was in its place.
    """
    attached = {one.trigger for one in current}
    gone = [taker for taker in waiting.takers if taker.trigger not in attached]
    in_place = {one.position: one for one in matching}
    heirs = {taker: in_place.pop(taker.position) for taker in gone if taker.position in in_place}
    heirs.update(zip((one for one in gone if one not in heirs), in_place.values(), strict=False))
    return heirs.get(waiting.takers[waiting.done])


def is_same_trigger(
    earlier: TriggerRef, trigger: TriggerRef, current: Sequence[TriggerRef]
) -> bool:
    """Whether a trigger is an earlier one: it has its settings, or else has taken its place."""
    if any(one.trigger == earlier.trigger for one in current):
        return earlier.trigger == trigger.trigger
    return earlier.position == trigger.position
