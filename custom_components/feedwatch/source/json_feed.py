"""JSON Feed 1 and 1.1."""

import json
import marshal
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import tzinfo
from itertools import islice
from typing import Any

from ..core.digest import digest
from ..core.models import Document, Entry, Item
from .address import absolute
from .dates import parse_date
from .encoding import Encoded
from .errors import FeedError
from .item import MAX_TITLE, Draft, enclosure, finish
from .json_split import split
from .limits import Steps
from .text import from_either, from_html, from_plain, one_line

type Object = dict[str, Any]

_MAX_LIST = 100


def read_json(
    encoded: Encoded, base: str, known: Collection[int], time_zone: tzinfo
) -> Steps[Document]:
    """Read a JSON Feed. Only the items whose digests are not `known` are converted."""
    # JSON is UTF-8 by its standard, whatever label a server adds to all its answers.
    layout = yield from split(replace(encoded, claimed=("utf-8", *encoded.claimed)).pieces())
    feed = layout.head
    if "jsonfeed.org" not in _text(feed, "version") and not (
        layout.items is not None and feed.keys() & {"feed_url", "home_page_url"}
    ):
        raise FeedError("not_a_feed" if layout.complete else "broken_feed")
    if feed.get("items") is not None:
        raise FeedError("broken_feed")
    authors, entries = _authors(feed), []
    context = digest(repr((encoded.chosen, base, authors, str(time_zone)))).to_bytes(8)
    for source in layout.items or ():
        yield
        if (entry_digest := digest(context + source)) in known:
            entries.append(Entry(entry_digest, None))
        elif isinstance(value := marshal.loads(source), dict) and (
            item := _item(value, base, authors, time_zone)
        ):
            entries.append(Entry(entry_digest, item))
    return Document(
        title=one_line(from_either(_text(feed, "title")).plain, MAX_TITLE),
        link=absolute(_text(feed, "home_page_url"), base),
        entries=tuple(entries),
        complete=layout.complete,
    )


def _item(source: Object, base: str, feed_authors: list[str], time_zone: tzinfo) -> Item | None:
    guid = _text(source, "id")
    content = from_html(_text(source, "content_html"))
    files = (
        enclosure(_text(file, "url"), _text(file, "mime_type"), _text(file, "size_in_bytes"), base)
        for file in _list(source, "attachments", dict)
    )
    return finish(
        Draft(
            base=base,
            guid=guid,
            title=from_either(_text(source, "title")).plain,
            summary=from_plain(_text(source, "summary")),
            content=content if content.plain else from_plain(_text(source, "content_text")),
            authors=_authors(source) or feed_authors,
            categories=_list(source, "tags", str),
            link=_text(source, "url") or _text(source, "external_url") or absolute(guid),
            pictures=(_text(source, "image"), _text(source, "banner_image")),
            covers=content.images,
            enclosures=[file for file in files if file],
            published=parse_date(_text(source, "date_published"), time_zone),
            updated=parse_date(_text(source, "date_modified"), time_zone),
            fields=(
                pair
                for key, value in source.items()
                if key.startswith("_") or key == "external_url"
                for pair in _leaves(key.lstrip("_"), value)
            ),
        )
    )


def _authors(source: Object) -> list[str]:
    people = _list(source, "authors", dict) or _list(source, "author", dict)
    names = [_text(person, "name") for person in people] or _list(source, "author", str)
    return [name[:1000] for name in names if name]


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, child in islice(value.items(), _MAX_LIST):
            yield from _leaves(f"{name[:100]}_{key}", child)
    elif isinstance(value, list):
        for child in value[:_MAX_LIST]:
            yield from _leaves(name, child)
    elif value is not None:
        yield name, value if isinstance(value, str) else json.dumps(value)


def _text(source: Object, key: str) -> str:
    value = source.get(key)
    return value.strip() if isinstance(value, str) else ""


def _list[T](source: Object, key: str, kind: type[T]) -> list[T]:
    """Return the members of one type. A single value counts as a list of one."""
    value = source.get(key)
    values = value[:_MAX_LIST] if isinstance(value, list) else [value]
    return [member for member in values if isinstance(member, kind)]
