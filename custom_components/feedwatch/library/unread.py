"""How many items are unread for a user. A feed is counted again only once it has changed."""

from collections import Counter
from dataclasses import dataclass, field

from homeassistant.core import HomeAssistant

from ..core.items.query import ItemQuery
from ..notices.times import now
from ..polling.feed import PolledFeed
from ..storage import queries, topics
from ..storage.database import get_database
from ..storage.feeds import FeedSummary
from .scope import Scope
from .topic_matches import TopicMatches


@dataclass(frozen=True, slots=True)
class _Counts:
    """Those that were asked for since a feed has had this summary."""

    summary: FeedSummary
    of_user: dict[str | None, int]
    of_selection: dict[tuple[str | None, str], int] = field(default_factory=dict)


class UnreadCounts:
    """The counts of feeds, and of their parts in topics."""

    def __init__(self, hass: HomeAssistant, matches: TopicMatches) -> None:
        self._async_ask = get_database(hass).async_query
        self._matches = matches
        self._known: dict[str, _Counts] = {}

    async def async_of[F: PolledFeed](self, scope: Scope[F], user_id: str | None) -> dict[str, int]:
        """By feed."""
        known = {feed.id: self._counts_of(feed) for feed in scope}
        query, counts = ItemQuery(user_id=user_id, unread_only=True), Counter[str]()
        whole = known.keys() - scope.within.keys()
        if missing := [key for key in whole if user_id not in known[key].of_user]:
            counted = await self._async_ask(queries.counts, missing, query, now())
            for feed_id in missing:
                known[feed_id].of_user[user_id] = counted[feed_id]
        counts.update({feed_id: known[feed_id].of_user[user_id] for feed_id in whole})
        if scope.within:
            await self._matches.async_update(scope.within)
            counts.update(await self._async_in_topics(scope, user_id, known))
        return {feed_id: counts[feed_id] for feed_id in known}

    async def _async_in_topics[F: PolledFeed](
        self, scope: Scope[F], user_id: str | None, known: dict[str, _Counts]
    ) -> dict[str, int]:
        """One look counts all topics of a feed. Topics that are asked for together may overlap."""
        single = {key: name for key, (name, *others) in scope.within.items() if not others}
        if missing := [
            key for key, name in single.items() if (user_id, name) not in known[key].of_selection
        ]:
            for key, name, count in await self._async_ask(topics.unread, missing, user_id, now()):
                known[key].of_selection[user_id, name] = count
        counts = {key: known[key].of_selection.get((user_id, single[key]), 0) for key in single}
        if several := {key: names for key, names in scope.within.items() if key not in single}:
            query = ItemQuery(user_id=user_id, unread_only=True, within=several)
            counts |= await self._async_ask(queries.counts, several, query, now())
        return counts

    def _counts_of(self, feed: PolledFeed) -> _Counts:
        if feed.id not in self._known or self._known[feed.id].summary is not feed.summary:
            self._known[feed.id] = _Counts(feed.summary, {None: feed.summary.unread})
        return self._known[feed.id]
