"""The items that a target takes in."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from typing import override

from ..polling.feed import PolledFeed


class Scope[F: PolledFeed](Collection[F]):
    """Feeds, each whole or narrowed by topics. The library takes one wherever it takes feeds."""

    def __init__(
        self, feeds: Iterable[F], within: Mapping[str, frozenset[str]] | None = None
    ) -> None:
        self._feeds = {feed.id: feed for feed in feeds}
        self.within = {key: names for key, names in (within or {}).items() if key in self._feeds}
        """For each feed that is not taken whole, the selections of which an item must be in one."""

    @staticmethod
    def of[G: PolledFeed](feeds: Iterable[G]) -> Scope[G]:
        """Whole feeds, unless they are a scope already."""
        return feeds if isinstance(feeds, Scope) else Scope(feeds)

    @staticmethod
    def union[G: PolledFeed](scopes: Iterable[Scope[G]]) -> Scope[G]:
        """All that any of the scopes takes in."""
        feeds: list[G] = []
        within: dict[str, frozenset[str]] = {}
        whole: set[str] = set()
        for scope in scopes:
            feeds += scope
            whole |= scope.feed_ids - scope.within.keys()
            for feed_id, names in scope.within.items():
                within[feed_id] = names.union(within.get(feed_id, ()))
        return Scope(feeds, {key: names for key, names in within.items() if key not in whole})

    @property
    def feed_ids(self) -> Set[str]:
        """The ids of its feeds."""
        return self._feeds.keys()

    def only(self, is_wanted: Callable[[F], object]) -> Scope[F]:
        """The part that is in some of its feeds."""
        return Scope(filter(is_wanted, self), self.within)

    @override
    def __iter__(self) -> Iterator[F]:
        return iter(self._feeds.values())

    @override
    def __len__(self) -> int:
        return len(self._feeds)

    @override
    def __contains__(self, feed: object) -> bool:
        return isinstance(feed, PolledFeed) and feed.id in self._feeds
