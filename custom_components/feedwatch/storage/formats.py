"""Values as JSON. Reading checks each type, so damage shows, and skips what it does not know.

A value is stored under its field's name and left out if it has the default. Renaming a stored
field or changing its default therefore needs a migration.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeAliasType, get_args, get_origin, get_type_hints

from homeassistant.helpers.json import json_dumps
from homeassistant.util.json import json_loads

from ..core.deliveries import Delivery
from ..core.items.models import Item
from ..core.items.record import FeedRecord
from ..core.schedule.state import PollState

type Reader[T] = Callable[[Any], T]

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)
"""What a reader raises for JSON of another shape."""


@cache
def _defaults(kind: type) -> tuple[tuple[str, object], ...]:
    return tuple((field.name, field.default) for field in fields(kind))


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


def load[T](read: Reader[T], stored: str | bytes) -> T:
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
    return lambda given: tuple(read(part) for read, part in zip(readers, _list(given), strict=True))


def by_name[T](read: Reader[T]) -> Reader[dict[str, T]]:
    """Reads an object of like values."""
    return lambda values: {name: read(value) for name, value in values.items()}


def record[T](kind: Callable[..., T], /, **readers: Reader[Any]) -> Reader[T]:
    """Reads an object's known members into the fields of that name."""
    return lambda data: kind(**{k: readers[k](v) for k, v in data.items() if k in readers})


texts = many(text)
_PLAIN: dict[object, Reader[Any]] = {str: text, int: whole, float: number, bool: flag}


def _any_of(readers: Sequence[Reader[Any]]) -> Reader[Any]:
    def read(value: Any) -> Any:
        for reader in readers[:-1]:
            with suppress(TypeError):
                return reader(value)
        return readers[-1](value)

    return read


@cache
def reader_of(kind: Any) -> Reader[Any]:
    """Reads what `encode` has made of a value of this type, as its annotations describe it."""
    parts = get_args(kind)
    if isinstance(kind, TypeAliasType):
        return reader_of(kind.__value__)
    if isinstance(kind, UnionType):
        return _any_of([reader_of(part) for part in parts])
    if get_origin(kind) is tuple:
        return many(reader_of(parts[0])) if parts[-1] is ... else row(*map(reader_of, parts))
    if isinstance(kind, type) and is_dataclass(kind):
        return record(kind, **{k: reader_of(part) for k, part in get_type_hints(kind).items()})
    return _PLAIN.get(kind) or (kind if issubclass(kind, Enum) else plain(NoneType))


read_item: Reader[Item] = reader_of(Item)
read_record: Reader[FeedRecord] = reader_of(FeedRecord)
read_state: Reader[PollState] = reader_of(PollState)
read_delivery: Reader[Delivery] = reader_of(Delivery)
