"""From any address to a feed: the address itself, or one that its site or its page leads to."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from ..core.items.models import Document
from ..core.schedule.state import Problem
from ..core.settings import Settings
from ..source.address import same_origin
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..source.sites import feeds_of_site
from ..worker.pool import Worker
from .client import Client, RequestTiming, read_answer
from .pages import NoFeedError, async_lists_of

if TYPE_CHECKING:
    from ..source.html.discovery import Page

MAX_REQUESTS = 8

_NOT_A_FEED = "not_a_feed"
_PAUSES = ("rate_limited", "host_held")


class SeveralFeedsError(Exception):
    """The address is a web page that names several feeds."""

    def __init__(self, titles: dict[str, str]) -> None:
        super().__init__()
        self.titles = titles
        """By address. A title is empty if the page gives none."""


@dataclass(frozen=True, slots=True)
class FoundFeed:
    """A feed that works."""

    url: str
    answer: Answer
    document: Document
    list_selector: str | None = None
    """What to store, if the feed is a list on a page."""


class _Kind(IntEnum):
    """Why an address is tried, from the surest down."""

    NAMED = auto()
    LINKED = auto()
    USUAL = auto()


class _Lead(NamedTuple):
    url: str
    kind: _Kind = _Kind.NAMED
    may_be_page: bool = False


@dataclass(slots=True, kw_only=True)
class FeedFinder:
    """Tries addresses, the likeliest first, until one is a feed."""

    client: Client
    worker: Worker
    settings: Settings
    check: Callable[[str], None]
    """Is told an address before it is tried. What it raises ends the search."""
    ask: bool = False
    """Whether several feeds raise SeveralFeedsError, and a page with only lists NoFeedError."""
    turn: RequestTiming = RequestTiming.NOW
    after: Problem | None = None
    """Why the last search failed. A retry does not repeat its guesses."""
    on_hop: Callable[[str], None] = lambda _url: None
    """Is told where the first address redirects to."""
    _requests: int = 0
    _tried: set[str] = field(default_factory=set)
    _page: Answer | None = None

    async def async_run(self, chosen: str | None = None) -> FoundFeed:
        """Find the feed, or the `chosen` one of several. Raises FeedError."""
        if self.settings.list_selector:
            return await self._async_find_list()
        known = [] if chosen else feeds_of_site(self.settings.url)
        self._offer(dict.fromkeys(known, ""))
        leads = [*map(_Lead, known), _Lead(chosen or self.settings.url, may_be_page=True)]
        failure: FeedError | None = None
        while leads and self._requests < MAX_REQUESTS:
            lead = leads.pop(0)
            if lead.url in self._tried:
                continue
            self.check(lead.url)
            try:
                found = await self._async_try(lead)
            except FeedError as error:
                if error.reason in _PAUSES and lead.url in known:
                    raise
                failure = failure or _worth_telling(error, lead)
                continue
            if isinstance(found, FoundFeed):
                return found
            if failure and failure.reason == "not_found":
                failure = None  # The page is there, so it only looked like one of a known site.
            leads = sorted(self._leads_of(found) + leads, key=lambda lead: lead.kind)
        raise await self._async_no_feed(failure)

    async def _async_find_list(self) -> FoundFeed:
        url = self.settings.url
        self.check(url)
        answer = await self.client.async_try(self.settings, url, self.turn, self.on_hop)
        preview = await async_lists_of(self.worker, answer, self.settings, limit=1)
        return FoundFeed(url, answer, preview.lists[0].document, preview.lists[0].selector)

    async def _async_no_feed(self, failure: FeedError | None) -> FeedError:
        """Offer the page's lists, also if a feed that it names is dead, or say what hides them."""
        if self.ask and self._page:
            try:
                return NoFeedError(await async_lists_of(self.worker, self._page, self.settings))
            except FeedError as error:
                if error.reason not in ("no_lists", "not_a_page"):
                    return failure or error
        return failure or FeedError(_NOT_A_FEED)

    async def _async_try(self, lead: _Lead) -> FoundFeed | Page:
        settings, page = replace(self.settings, url=lead.url), self.settings.url
        turn = self.turn
        if turn is RequestTiming.QUEUED and (self._requests or not same_origin(page, lead.url)):
            turn = RequestTiming.NEXT
        self._tried.add(lead.url)
        self._requests += 1
        answer = await self.client.async_try(settings, page, turn, self._count_redirect)
        self._tried.add(answer.url)
        try:
            document = await self.worker.async_run(
                read_answer, answer, settings, (), self.client.language
            )
        except FeedError as error:
            if error.reason != _NOT_A_FEED or not lead.may_be_page:
                raise
            self._page = self._page or answer
            return await self.worker.async_run(_read_page, answer)
        return FoundFeed(lead.url, answer, document)

    def _count_redirect(self, url: str) -> None:
        """The first address may redirect as often as in any poll."""
        if len(self._tried) == 1:
            self.on_hop(url)
        elif self._requests >= MAX_REQUESTS:
            raise FeedError(_NOT_A_FEED)
        self._requests += 1

    def _leads_of(self, page: Page) -> list[_Lead]:
        leads = [_Lead(link.url) for link in page.advertised]
        leads += (_Lead(link.url, may_be_page=True) for link in page.refresh)
        choices = page.advertised if leads else page.linked
        self._offer({link.url: link.title for link in choices})
        if self.after is None or not (leads or self.after.reason == _NOT_A_FEED):
            leads += (_Lead(link.url, _Kind.LINKED) for link in page.linked)
            leads += (_Lead(link.url, _Kind.USUAL) for link in page.usual)
        return leads

    def _offer(self, titles: dict[str, str]) -> None:
        if self.ask and len(titles) > 1:
            raise SeveralFeedsError(titles)


def _worth_telling(error: FeedError, lead: _Lead) -> FeedError | None:
    """A guess may fail. But after a pause that the server asks for, the rest is unknown."""
    is_named = lead.kind is _Kind.NAMED and error.reason != _NOT_A_FEED
    return error if is_named or error.reason in _PAUSES else None


def _read_page(answer: Answer) -> Page:
    from ..source.html.discovery import read_page

    return read_page(answer.body or b"", answer.content_type, answer.url, answer.links)
