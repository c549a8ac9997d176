"""The entries of a document that is mostly known, without an object for each."""

from collections.abc import Iterable, Iterator

from .models import Entry


class Sparse:
    """Keeps only the digest of a known entry, which gives the garbage collector nothing to do."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._kept = [entry if entry.item or entry.marks else entry.digest for entry in entries]

    def __iter__(self) -> Iterator[Entry]:
        return (Entry(kept, None) if isinstance(kept, int) else kept for kept in self._kept)
