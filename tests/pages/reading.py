"""Short ways to read a page."""

from custom_components.feedwatch.source.html.lists.proposals import propose_selectors
from custom_components.feedwatch.source.html.lists.reader import read_list
from custom_components.feedwatch.source.html.pages import parse_page

URL = "https://town.example/news/"


def parsed(markup, url=URL, content_type="text/html"):
    return parse_page(markup.encode() if isinstance(markup, str) else markup, content_type, url)


def proposed(markup, url=URL):
    return next(propose_selectors(parsed(markup, url)))


def items_of(markup, selector="li", **options):
    return list(read_list(parsed(markup, **options), selector).items.values())
