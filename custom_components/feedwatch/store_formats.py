"""Version 1 of the storage formats. Reading checks every type, so damage shows at once.

A value is stored under its field's name and left out if it has the default. Renaming a stored
field or changing its default therefore needs a new version and a migration.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any

from .core.decide import Record, Validators
from .core.deliveries import Delivery, Status
from .core.hosts import Hold
from .core.latest import Kept
from .core.memory import Memory
from .core.models import Enclosure, Item
from .core.state import PollState, Problem

type Json = dict[str, Any]
type Reader[T] = Callable[[Any], T]


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredFeed:
    """The file of one feed."""

    record: Record
    state: PollState
    """A copy that is ahead of the schedule file after a power cut."""
    unread: tuple[str, ...] = ()
    paused: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredSchedule:
    """The schedule file."""

    feeds: Mapping[str, PollState]
    holds: Mapping[str, Hold] = field(default_factory=dict)
    refreshes: tuple[str, ...] = ()
    day: str = ""
    items_that_day: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredOutbox:
    """The outbox file."""

    deliveries: tuple[Delivery, ...]
    last_sent: Mapping[str, float] = field(default_factory=dict)
    """By lane."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Waiting:
    """An item or a batch in an inbox."""

    serial: int
    kind: str
    trigger_id: str
    variables: Json
    """What the run gets in `trigger`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredInboxes:
    """The inbox file, by automation."""

    inboxes: Mapping[str, tuple[Waiting, ...]]


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredProgress:
    """The serial of the last entry that left each inbox: a small write, where the rest is large."""

    done: Mapping[str, int]


@cache
def _defaults(kind: type) -> tuple[tuple[str, object], ...]:
    return tuple((one.name, one.default) for one in fields(kind))


def encode(value: Any) -> Any:
    """The JSON form of anything that is stored."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return [encode(part) for part in value]
    if isinstance(value, dict):
        return {name: encode(part) for name, part in value.items()}
    if isinstance(value, bytes):
        return b64encode(value).decode()
    kind: type = type(value)
    return {
        name: encode(part)
        for name, default in _defaults(kind)
        if (part := getattr(value, name)) != default or default is MISSING
    }


def _plain(*kinds: type) -> Reader[Any]:
    def read(value: Any) -> Any:
        if not isinstance(value, kinds):
            raise TypeError(f"Found {type(value).__name__} in place of {kinds[0].__name__}")
        return value

    return read


_text, _whole, _number = _plain(str), _plain(int), _plain(float, int)
_list, _object = _plain(list), _plain(dict)


def _many[T](read: Reader[T]) -> Reader[tuple[T, ...]]:
    return lambda values: tuple(map(read, _list(values)))


def _row(*readers: Reader[Any]) -> Reader[tuple[Any, ...]]:
    return lambda row: tuple(read(one) for read, one in zip(readers, _list(row), strict=True))


def _by_name[T](read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda values: {name: read(value) for name, value in values.items()}


def _as[T](kind: Callable[..., T], /, **readers: Reader[Any]) -> Reader[T]:
    return lambda data: kind(**{name: readers[name](value) for name, value in data.items()})


def _bytes(value: str) -> bytes:
    return b64decode(value, validate=True)


_texts = _many(_text)
_problem = _as(Problem, reason=_text, details=_many(_row(_text, _text)))
_item = _as(
    Item,
    key=_text,
    guid=_text,
    title=_text,
    summary=_text,
    content=_text,
    text_digest=_whole,
    author=_text,
    categories=_texts,
    link=_text,
    image=_text,
    audio=_text,
    enclosures=_many(_as(Enclosure, url=_text, type=_text, length=_whole)),
    published=_whole,
    updated=_whole,
    latitude=_number,
    longitude=_number,
    fields=_many(_row(_text, lambda value: value if isinstance(value, str) else _texts(value))),
)
_kept = _as(
    Kept,
    item=_item,
    found_at=_number,
    listed_at=_number,
    announced_at=_number,
    updates=_many(_number),
)
_record = _as(
    Record,
    urls=_texts,
    memory=_as(Memory, present=_bytes, digests=_bytes, gone=_bytes),
    backlog=_many(_item),
    latest=_many(_kept),
    validators=_as(Validators, etag=_text, last_modified=_text, body=_whole),
    total=_whole,
    filters=_row(_texts, _texts),
)
_state = _as(
    PollState,
    last_poll_at=_number,
    last_attempt_at=_number,
    failures=_whole,
    failing_since=_number,
    problem=_problem,
    released_at=_number,
    new_items=_whole,
    moved_to=_text,
    moved_polls=_whole,
    polls=_whole,
)
_delivery = _as(
    Delivery,
    id=_text,
    name=_text,
    action=_text,
    target=_many(_row(_text, _texts)),
    data=_text,
    at=_number,
    spacing=_number,
    user_id=_text,
    status=Status,
    attempts=_whole,
    failing_since=_number,
    tried_at=_number,
    problem=_problem,
)
_waiting = _as(Waiting, serial=_whole, kind=_text, trigger_id=_text, variables=_object)

read_feed = _as(StoredFeed, record=_record, state=_state, unread=_texts, paused=_plain(bool))
read_schedule = _as(
    StoredSchedule,
    feeds=_by_name(_state),
    holds=_by_name(lambda row: Hold(*_many(_number)(row))),
    refreshes=_texts,
    day=_text,
    items_that_day=_whole,
)
read_outbox = _as(StoredOutbox, deliveries=_many(_delivery), last_sent=_by_name(_number))
read_inboxes = _as(StoredInboxes, inboxes=_by_name(_many(_waiting)))
read_progress = _as(StoredProgress, done=_by_name(_whole))
