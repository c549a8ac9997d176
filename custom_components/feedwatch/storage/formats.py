"""Values as JSON. Reading checks each type, so damage shows, and skips what it does not know.

A value is stored under its field's name and left out if it has the default. Renaming a stored
field or changing its default therefore needs a migration.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from homeassistant.helpers.json import json_dumps
from homeassistant.util.json import json_loads

from ..core.deliveries import Delivery, Status
from ..core.items.decide import FeedRecord, Validators
from ..core.items.models import Enclosure, Item, Link
from ..core.schedule.state import PollState, Problem

type Reader[T] = Callable[[Any], T]

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)
"""What a reader raises for JSON of another shape."""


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
    kind: type = type(value)
    return {
        name: encode(part)
        for name, default in _defaults(kind)
        if (part := getattr(value, name)) != default or default is MISSING
    }


def dump(value: object) -> str:
    """A value as JSON text."""
    return json_dumps(encode(value))


def load[T](read: Reader[T], stored: str) -> T:
    """The value of JSON text."""
    return read(json_loads(stored))


def plain(*kinds: type) -> Reader[Any]:
    """Reads a value of one of these types."""

    def read(value: Any) -> Any:
        if not isinstance(value, kinds):
            raise TypeError(f"Found {type(value).__name__} in place of {kinds[0].__name__}")
        return value

    return read


text, whole, number, flag = plain(str), plain(int), plain(float, int), plain(bool)
_list = plain(list)


def many[T](read: Reader[T]) -> Reader[tuple[T, ...]]:
    """Reads a list of like values."""
    return lambda values: tuple(map(read, _list(values)))


def row(*readers: Reader[Any]) -> Reader[tuple[Any, ...]]:
    """Reads a list of fixed length."""
    return lambda given: tuple(read(one) for read, one in zip(readers, _list(given), strict=True))


def by_name[T](read: Reader[T]) -> Reader[dict[str, T]]:
    """Reads an object of like values."""
    return lambda values: {name: read(value) for name, value in values.items()}


def record[T](kind: Callable[..., T], /, **readers: Reader[Any]) -> Reader[T]:
    """Reads an object's known members into the fields of that name."""
    return lambda data: kind(**{k: readers[k](v) for k, v in data.items() if k in readers})


texts = many(text)
_problem = record(Problem, reason=text, details=many(row(text, text)))
read_item = record(
    Item,
    key=text,
    guid=text,
    title=text,
    summary=text,
    content=text,
    text_digest=whole,
    author=text,
    categories=texts,
    link=text,
    image=text,
    audio=text,
    duration=whole,
    enclosures=many(record(Enclosure, url=text, type=text, length=whole)),
    links=many(record(Link, text=text, url=text)),
    published=whole,
    updated=whole,
    latitude=number,
    longitude=number,
    fields=many(row(text, lambda value: value if isinstance(value, str) else texts(value))),
)
read_record = record(
    FeedRecord,
    urls=texts,
    validators=record(Validators, etag=text, last_modified=text, body=whole),
    total=whole,
    title=text,
    image=text,
    filter=whole,
    reading=text,
    emptied_at=number,
)
read_state = record(
    PollState,
    last_poll_at=number,
    last_attempt_at=number,
    failures=whole,
    failing_since=number,
    problem=_problem,
    released_at=number,
    new_items=whole,
    moved_to=text,
    moved_polls=whole,
    led_to=text,
    slow=flag,
    polls=whole,
)
read_delivery = record(
    Delivery,
    id=text,
    name=text,
    action=text,
    target=many(row(text, texts)),
    data=text,
    at=number,
    spacing=number,
    user_id=text,
    status=Status,
    attempts=whole,
    failing_since=number,
    tried_at=number,
    problem=_problem,
)
