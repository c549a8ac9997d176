"""The lists of a web page that has no feed, for a user to choose from."""

from typing import NamedTuple

from ..core.items.models import Document
from ..core.items.pages import NO_ROWS
from ..core.settings import Settings
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..worker.pool import Worker, raise_if_cancelled
from .client import Client, RequestTiming, time_zone_of

AUTO = "auto"
"""As a selector, this stands for the best proposal."""
MAX_LISTS = 3


class PageList(NamedTuple):
    """A selector, and what it finds."""

    selector: str
    document: Document


class PagePreview(NamedTuple):
    """A page's answer and its lists, the best first. There is at least one."""

    answer: Answer
    lists: list[PageList]


class NoFeedError(FeedError):
    """The address is a web page that has no feed, but lists that could be watched."""

    def __init__(self, preview: PagePreview) -> None:
        super().__init__("not_a_feed")
        self.preview = preview


async def async_preview_page(client: Client, worker: Worker, settings: Settings) -> PagePreview:
    """Ask for a page now, and read it as `async_lists_of` does. Raises FeedError."""
    answer = await client.async_get_page(settings, settings.url, RequestTiming.NOW)
    return await async_lists_of(worker, answer, settings)


async def async_lists_of(
    worker: Worker, answer: Answer, settings: Settings, limit: int = MAX_LISTS
) -> PagePreview:
    """Read the list that the settings select or, if none, propose some. Raises FeedError."""
    return PagePreview(answer, await worker.async_run(_read_lists, answer, settings, limit))


def _read_lists(answer: Answer, settings: Settings, limit: int) -> list[PageList]:
    from ..source.html.lists.proposals import propose_selectors
    from ..source.html.lists.reader import read_list
    from ..source.html.pages import parse_page
    from ..source.html.walls import wall_of

    page = parse_page(answer.body or b"", answer.content_type, answer.url, settings.encoding)

    def read(selector: str) -> PageList:
        zone = time_zone_of(settings)
        document = read_list(page, selector, time_zone=zone, raise_if_cancelled=raise_if_cancelled)
        return PageList(selector, document)

    if settings.list_selector and settings.list_selector != AUTO:
        return [read(settings.list_selector)]
    wall, lists = wall_of(page), []
    for selector in propose_selectors(page, with_surroundings=wall is None):
        try:
            lists.append(read(selector))
        except FeedError as error:
            if error.reason not in (*NO_ROWS, "bot_wall"):
                raise
        if len(lists) == limit:
            break
    if not lists:
        raise FeedError(wall or "no_lists")
    return lists
