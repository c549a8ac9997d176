"""What lets an item through or keeps it out."""

from dataclasses import dataclass
from functools import cached_property

from ..digest import digest
from .models import Item
from .rules import Rule, RuleContext, passes_rules
from .words import Terms, text_of


@dataclass(frozen=True)
class Filter:
    """The words and rules of a feed, a trigger or a query. It is false if it has none."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.include or self.exclude or self.rules)

    @cached_property
    def digest(self) -> int:
        """The same for equal filters."""
        rules = [(rule.field, str(rule.test), rule.values) for rule in self.rules]
        return digest(repr((self.include, self.exclude, rules)))

    @cached_property
    def _terms(self) -> tuple[Terms, Terms]:
        return Terms(self.include), Terms(self.exclude)

    def tests(self, field: str) -> bool:
        """Whether a rule tests this field."""
        return any(rule.field == field for rule in self.rules)

    def passes(self, item: Item, context: RuleContext) -> bool:
        """Whether the item holds one of `include`, none of `exclude`, and passes the rules."""
        wanted, unwanted = self._terms
        text = text_of(item) if wanted or unwanted else ""
        if unwanted.occur_in(text) or (wanted and not wanted.occur_in(text)):
            return False
        return passes_rules(item, self.rules, context)


def is_too_old(item: Item, now: float, max_age_hours: float | None) -> bool:
    """Whether the item is past the age limit. An undated one never is."""
    if max_age_hours is None or item.date is None:
        return False
    return now - item.date > max_age_hours * 3600
