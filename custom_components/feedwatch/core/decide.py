"""What a poll's answer means: what to announce, and what to remember."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .filters import is_too_old, passes
from .identity import Recognition, recognise
from .latest import Kept, edit, keep_found, keep_old, trim
from .memory import Memory
from .models import Document, Item
from .selection import MAX_BACKLOG, select_new
from .settings import Existing, Settings


@dataclass(frozen=True, slots=True)
class Validators:
    """What tells that an answer is the same as the last. They stand for the stored items."""

    etag: str | None = None
    last_modified: str | None = None
    body: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """All that a feed knows of its items. Those in the memory and not in the backlog are seen."""

    urls: tuple[str, ...] = ()
    """Where the items came from: none before the first poll, and two around a move."""
    memory: Memory = field(default_factory=Memory)
    backlog: tuple[Item, ...] = ()
    latest: tuple[Kept, ...] = ()
    validators: Validators = Validators()
    total: int = 0
    filters: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The `include` and `exclude` under which the feed was last read in full."""

    def is_current(self, settings: Settings) -> bool:
        """Whether an unchanged answer or entry may be skipped, under these settings."""
        return settings.url in self.urls and self.filters == (settings.include, settings.exclude)


@dataclass(frozen=True, slots=True)
class Decision:
    """The new record, and the news."""

    record: Record
    announced: tuple[Item, ...] = ()
    """Oldest first, so that the last notification is the newest."""
    updated: tuple[Item, ...] = ()
    overflow: int = 0
    """How many waiting items were given up."""
    title: str = ""
    """The feed's own title, at the first poll."""


type FirstPoll = Existing | float
"""What an empty record announces: as the user chose, or what is dated after a time."""


def decide(
    record: Record,
    document: Document,
    settings: Settings,
    now: float,
    first_poll: FirstPoll = Existing.NONE,
) -> Decision:
    """Take in a document, and release a batch."""
    waiting = {item.key for item in record.backlog}
    title = "" if record.urls else document.title
    found = recognise(document, record.memory, settings.identify_by, waiting)
    wanted = [item for item in found.items if passes(item, settings.include, settings.exclude)]
    fresh = [item for item in wanted if item.key not in found.known]
    news = [item for item in fresh if not is_too_old(item, now, settings.max_age_hours)]
    if settings.url not in record.urls and not found.known:
        # Another feed, or the first sight of this one: what it holds is no news.
        news = _first_news(news, Existing.NONE if record.urls else first_poll)
        record = replace(record, latest=() if fresh else record.latest)
        fresh = []

    latest, updated = _take_in(record.latest, found, wanted, fresh, now)
    versions = {item.key: item for item in found.items}
    record = replace(
        record,
        urls=(settings.url,),
        memory=found.memory,
        backlog=(*news, *(versions.get(item.key, item) for item in record.backlog)),
        latest=latest,
        filters=(settings.include, settings.exclude),
    )
    edits = tuple(item for item in reversed(updated) if item.key not in waiting)
    return replace(release(record, settings, now), updated=edits, title=title)


def release(record: Record, settings: Settings, now: float) -> Decision:
    """Announce the newest of the waiting items."""
    unwanted = {
        item.key
        for item in record.backlog
        if is_too_old(item, now, settings.max_age_hours)
        or not passes(item, settings.include, settings.exclude)
    }
    ranked = select_new(record.backlog, unwanted, len(record.backlog))
    batch, rest = ranked[: settings.max_items], ranked[settings.max_items :]
    latest = {kept.item.key: kept for kept in record.latest}
    for item in batch:
        latest[item.key] = replace(latest.get(item.key) or keep_found(item, now), announced_at=now)
    record = replace(
        record,
        backlog=tuple(rest[:MAX_BACKLOG]),
        latest=trim(latest.values(), now),
        total=record.total + len(batch),
    )
    return Decision(record, tuple(reversed(batch)), overflow=len(rest[MAX_BACKLOG:]))


def refilter(record: Record, settings: Settings) -> Record:
    """Drop the kept items that new filters keep out. The next poll brings those they let in."""
    latest = (k for k in record.latest if passes(k.item, settings.include, settings.exclude))
    return replace(record, latest=tuple(latest))


def _first_news(items: list[Item], first_poll: FirstPoll) -> list[Item]:
    if not isinstance(first_poll, Existing):
        return [item for item in items if item.date is not None and item.date > first_poll]
    how_many = {Existing.NONE: 0, Existing.NEWEST: 1, Existing.ALL: len(items)}
    return select_new(items, (), how_many[first_poll])


def _take_in(
    latest: Sequence[Kept],
    found: Recognition,
    wanted: Sequence[Item],
    fresh: Sequence[Item],
    now: float,
) -> tuple[tuple[Kept, ...], list[Item]]:
    """Return the kept items with the document's worked in, and the edits to announce."""
    unwanted = {item.key for item in found.items} - {item.key for item in wanted}
    kept = {one.item.key: one for one in latest if one.item.key not in unwanted}
    updated = []
    for item in wanted:
        if item.key in kept:
            kept[item.key], announce = edit(kept[item.key], item, now)
            if announce:
                updated.append(item)
    kept = {item.key: keep_found(item, now) for item in fresh} | kept
    old = keep_old([item for item in wanted if item.key not in kept], kept.values(), now)
    return (*kept.values(), *old), updated
