"""The article of a page, without all that surrounds it."""

from collections.abc import Iterator
from itertools import takewhile
from time import thread_time

from lxml.html import HtmlElement
from readability import Document
from readability.readability import Unparseable

from ..errors import FeedError
from .pages import WebPage, markup_of, too_complex
from .plain import plain_text
from .sanitise import sanitise
from .walls import asks_for_consent, wall_of

MAX_SECONDS = 10

_MAX_WALL = 600


def read_article(page: WebPage, *, at_least: int) -> str:
    """Return the article of a page, sanitised. Blocks.

    Raises FeedError, also for an article of fewer than `at_least` characters.
    """
    wall = wall_of(page)
    # Some pages hide all of themselves until a script has run.
    for element in page.root.iter("html", "body"):
        element.attrib.clear()
    extraction = _Extraction(page.root)
    try:
        markup = extraction.summary(html_partial=True, keep_all_images=True)
    except Unparseable:
        raise FeedError(wall or "no_article") from None
    if extraction.is_late:
        raise too_complex()
    html = sanitise(markup, page.base, rest=page.url, source_url=page.url)
    content = plain_text(html)
    if asks_for_consent(page, content.splitlines()):
        raise FeedError("consent_wall")
    # A banner may outweigh a short article, which is still there.
    is_walled = wall not in (None, "consent_wall") and len(content) < _MAX_WALL
    if is_walled or not content or len(content) < at_least:
        raise FeedError(wall or "no_article")
    return html


class _Extraction(Document):  # type: ignore[misc]
    """readability's search for the article, which gives up when its time is over."""

    def __init__(self, root: HtmlElement) -> None:
        super().__init__(root)
        self.is_late = False
        self._deadline = thread_time() + MAX_SECONDS

    def tags(self, node: HtmlElement, *names: str) -> Iterator[HtmlElement]:
        """The library's slow loops all go through this, and it would log an error raised here."""
        return takewhile(self._is_in_time, super().tags(node, *names))

    def reverse_tags(self, node: HtmlElement, *names: str) -> Iterator[HtmlElement]:
        """Likewise."""
        return takewhile(self._is_in_time, super().reverse_tags(node, *names))

    def get_clean_html(self) -> str:
        """The library would drop the sizes that show up tracking pixels, by a slow pattern."""
        return markup_of(self.html)

    def _is_in_time(self, _element: HtmlElement) -> bool:
        self.is_late = thread_time() > self._deadline
        return not self.is_late
