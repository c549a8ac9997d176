"""Collections for the thousands of items of a long document.

As objects, they would bring on a full garbage collection, and Python would keep their memory.
"""

import pickle
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping

LOOSE = 20


class Shelf[K, V](Mapping[K, V]):
    """Keeps all but its first values compressed in one buffer. Each look makes a new copy."""

    def __init__(self) -> None:
        self._loose: dict[K, V] = {}
        self._places: dict[K, tuple[int, int]] = {}
        self._buffer = bytearray()

    def add(self, key: K, value: V) -> None:
        """Add a value at the end, unless its key is there."""
        if key in self:
            return
        if len(self._loose) < LOOSE:
            self._loose[key] = value
        else:
            start = len(self._buffer)
            self._buffer += zlib.compress(pickle.dumps(value), zlib.Z_BEST_SPEED)
            self._places[key] = start, len(self._buffer)

    def __getitem__(self, key: K) -> V:
        if key in self._loose:
            return self._loose[key]
        start, end = self._places[key]
        value: V = pickle.loads(zlib.decompress(self._buffer[start:end]))
        return value

    def __contains__(self, key: object) -> bool:
        return key in self._loose or key in self._places

    def __iter__(self) -> Iterator[K]:
        yield from self._loose
        yield from self._places

    def __len__(self) -> int:
        return len(self._loose) + len(self._places)


class OnDemand[K, V](Mapping[K, V]):
    """Makes a value each time that it is asked for."""

    def __init__(self, keys: Collection[K], make: Callable[[K], V]) -> None:
        self._keys, self._make = keys, make

    def __getitem__(self, key: K) -> V:
        if key not in self._keys:
            raise KeyError(key)
        return self._make(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
