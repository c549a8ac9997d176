"""JSON Feed 1 and 1.1."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from datetime import tzinfo
from itertools import islice
from typing import Any

from ..core.digest import digest
from ..core.items.models import Document, Entry, Item
from .address import absolute
from .dates import parse_date
from .encoding import Encoded
from .errors import FeedError
from .html.markup import Text, from_html, from_plain, joined
from .item import MAX_TITLE, Draft, finish
from .limits import MAX_DEPTH, MAX_ITEMS, MAX_TAGS
from .media import file_of, first_picture
from .text import CONTROLS, one_line, unescape

type Object = dict[str, Any]

_MAX_LIST = 100
_MAX_LEAVES = 20_000
# Numbers stay as they are spelled, since an id may be one.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=str)
_STRING_OR_LAST_COMMA = re.compile(r"""("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[]}])""", re.DOTALL)


def read_json(
    encoded: Encoded,
    base: str,
    known: Collection[int],
    time_zone: tzinfo,
    raise_if_cancelled: Callable[[], None],
) -> Document:
    """Read a JSON Feed. Only the items whose digests are not `known` are converted."""
    entries = list[Entry]()
    try:
        feed = _load(encoded)
        head = Document(
            title=one_line(_title(feed).plain, MAX_TITLE),
            link=absolute(_text(feed, "home_page_url"), base),
            image=first_picture((_text(feed, "icon"), _text(feed, "favicon")), base),
            entries=(),
        )
        authors = _authors(feed)
        context = digest(repr((base, head, authors, str(time_zone))))
        for source in _items(feed):
            raise_if_cancelled()
            if (entry_digest := digest(f"{context} {source!r}")) in known:
                entries.append(Entry(entry_digest, None))
            elif item := _item(source, base, head, authors, time_zone):
                entries.append(Entry(entry_digest, item))
    except RecursionError:
        raise FeedError("too_deep", limit=MAX_DEPTH) from None
    return replace(head, entries=entries)


def _load(encoded: Encoded) -> Object:
    """Parse JSON, with the last commas and the cache's remark that templates leave."""
    if sum(map(encoded.data.count, (b",", b"{", b"["))) > MAX_TAGS:
        raise FeedError("broken_feed")
    text = encoded.text(encoded.data.translate(None, CONTROLS)).lstrip()
    try:
        try:
            return dict(_DECODER.raw_decode(text)[0])
        except json.JSONDecodeError:
            return dict(_DECODER.raw_decode(_STRING_OR_LAST_COMMA.sub(r"\1", text))[0])
    except json.JSONDecodeError as error:
        if "jsonfeed.org" not in text and '"items"' not in text:
            raise FeedError("not_a_feed") from None
        is_cut = error.msg.startswith("Unterminated") or "}" not in error.doc[error.pos :]
        raise FeedError("cut_off" if is_cut else "broken_feed") from None


def _items(feed: Object) -> list[Object]:
    items = feed.get("items")
    version = _text(feed, "version")
    # Any API may have a version and items, so a bare number counts only beside a title.
    is_named = feed.keys() & {"feed_url", "home_page_url"} or (
        re.fullmatch(r"1(?:\.[01])?", version) and "title" in feed
    )
    if "jsonfeed.org" not in version and not (isinstance(items, list) and is_named):
        raise FeedError("not_a_feed")
    if not isinstance(items, list | None):
        raise FeedError("broken_feed")
    if len(items or ()) > MAX_ITEMS:
        raise FeedError("too_many_items", limit=MAX_ITEMS)
    return [source for source in items or () if isinstance(source, dict)]


def _item(
    source: Object, base: str, head: Document, feed_authors: list[str], time_zone: tzinfo
) -> Item | None:
    guid, title = _text(source, "id"), _title(source)
    content = from_html(_text(source, "content_html"))
    if not content.literal:
        content = joined(content, from_plain(_text(source, "content_text")))
    attached = _list(source, "attachments", dict)
    files = (
        file_of(
            absolute(_text(file, "url"), base),
            _text(file, "mime_type"),
            _text(file, "size_in_bytes"),
        )
        for file in attached
    )
    pages = (_text(source, "url"), _text(source, "external_url"))
    leaves = (
        pair
        for key, value in source.items()
        if key.startswith("_") or key == "external_url"
        for pair in _leaves(key.lstrip("_"), value)
    )
    fields = [pair for pair in islice(leaves, _MAX_LEAVES) if pair[1]]
    return finish(
        Draft(
            base=base,
            source_url=base,
            site=head.link,
            feed_title=head.title,
            logo=head.image,
            guid=guid,
            title=title.plain,
            literal_title=title.literal,
            summary=from_plain(_text(source, "summary")),
            content=content,
            authors=_authors(source) or feed_authors,
            categories=_list(source, "tags", str),
            link=pages[0] or pages[1] or absolute(guid),
            addresses=[*pages, *(_text(file, "url") for file in attached)],
            pictures=(_text(source, "image"), _text(source, "banner_image")),
            files=[file for file in files if file],
            durations=[_text(file, "duration_in_seconds") for file in attached],
            published=parse_date(_text(source, "date_published"), time_zone),
            updated=parse_date(_text(source, "date_modified"), time_zone),
            fields=fields,
        )
    )


def _title(source: Object) -> Text:
    """A title is plain by the standard. Only an end tag shows that a feed put HTML there."""
    title = _text(source, "title")[: MAX_TITLE * 20]
    return from_html(title) if re.search(r"</\w+>", title) else from_plain(unescape(title))


def _authors(source: Object) -> list[str]:
    people = _list(source, "authors", dict) or _list(source, "author", dict)
    names = [_text(person, "name") for person in people] or _list(source, "author", str)
    return [name[:1000] for name in names if name]


def _leaves(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yield at least once for each value, so that the caller can bound the work."""
    yield (
        name,
        value if isinstance(value, str) else json.dumps(value) if isinstance(value, bool) else "",
    )
    if isinstance(value, dict):
        for key, child in islice(value.items(), _MAX_LIST):
            yield from _leaves(f"{name[:100]}_{key}", child)
    elif isinstance(value, list):
        for child in value[:_MAX_LIST]:
            yield from _leaves(name, child)


def _text(source: Object, key: str) -> str:
    value = source.get(key)
    return value.strip() if isinstance(value, str) else ""


def _list[T](source: Object, key: str, kind: type[T]) -> list[T]:
    """Return the members of one type. A single value counts as a list of one."""
    value = source.get(key)
    values = value[:_MAX_LIST] if isinstance(value, list) else [value]
    return [member for member in values if isinstance(member, kind)]
