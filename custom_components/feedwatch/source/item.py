"""From what any format says about an item to the item: the choices and the caps."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ..core.alerts.model import Shape
from ..core.digest import digest
from ..core.items.models import MAX_CONTENT, MAX_SUMMARY, Enclosure, Fields, Item, Link
from .address import MAX_ADDRESS, absolute, host_of
from .html.markup import Text, from_either
from .media import File, first_picture, seconds_of
from .text import one_line, shorten

MAX_TITLE = 300
MAX_GUID = 1000
MAX_AUTHOR = 200
MAX_CATEGORIES = 30
MAX_CATEGORY = 100
MAX_ENCLOSURES = 10
MAX_LINKS = 20
MAX_LINK_TEXT = 200
MAX_FIELDS = 64
MAX_FIELD_NAME = 64
MAX_FIELD_VALUES = 20
MAX_FIELD_VALUE = 1000
MAX_FIELDS_TEXT = 8000

_MADE_UP_TITLE = 100
_MAX_FIELDS_READ = 100_000
_REDDIT_FOOTER = re.compile(r"\s?submitted by \S+(?: to \S+)?\s\[link\] \[[^]\n]{1,20}\]$")
_UNMARKED_BREAK = re.compile(r"(?<![.,:;!?…。])(?<![.!?…][\"'”\u2019»)])\n")


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a format says, with addresses as they were written and the best candidates first."""

    base: str
    site: str | None
    guid: str
    title: str
    summary: Text
    content: Text
    wording: Text | None = None
    """What to show where the content is a record of data. The whole record tells of an edit."""
    authors: Sequence[str]
    categories: Sequence[str]
    link: str | None
    addresses: Sequence[str]
    """All that the item points to, of any scheme."""
    pictures: Sequence[str]
    """Pictures that go before an enclosed one."""
    covers: Sequence[str] = ()
    """Pictures that go after an enclosed one, and before those in the text."""
    files: Sequence[File]
    durations: Sequence[str]
    published: int | None
    updated: int | None
    place: tuple[float, float] | None = None
    shapes: tuple[Shape, ...] = ()
    fields: Sequence[tuple[str, str]]


def finish(draft: Draft) -> Item | None:
    """Return the item, or None if there is nothing to it."""
    body = draft.wording or draft.content
    summary, content = _words(draft.summary), _words(body)
    title = one_line(draft.title, MAX_TITLE) or one_line(summary or content, _MADE_UP_TITLE)
    link = absolute(draft.link, draft.base)
    texts = [
        (text, text.base or _page(draft))
        for text in (body, draft.summary)
        if text.images or text.links
    ]
    if not (draft.guid or title or link or draft.files or body.images or draft.summary.images):
        return None
    in_text = (absolute(image, base) for text, base in texts for image in text.images)
    pictures = chain(draft.pictures, _of_kind(draft.files, "image"), draft.covers, in_text)
    latitude, longitude = draft.place or (None, None)
    return Item(
        guid=_guid(draft.guid),
        title=title,
        summary=_summary(summary or content, (draft.summary if summary else body).is_html),
        content=shorten(content or summary, MAX_CONTENT),
        text_digest=digest(
            f"{summary}\n{_words(draft.content) if draft.wording else content}".strip()
        ),
        author=shorten(", ".join(_names(draft.authors, MAX_AUTHOR)), MAX_AUTHOR),
        categories=_names(draft.categories, MAX_CATEGORY),
        link=link,
        image=first_picture(pictures, draft.base),
        audio=next(_of_kind(draft.files, "audio"), None),
        duration=next(filter(None, map(seconds_of, draft.durations)), None),
        enclosures=_enclosures(draft.files),
        links=_links(texts),
        published=draft.published,
        updated=draft.updated,
        latitude=latitude,
        longitude=longitude,
        shapes=draft.shapes,
        fields=_fields(draft.fields, _magnet(draft)),
    )


def _page(draft: Draft) -> str:
    """Return the page that a text was written for: the item's own, unless on another site."""
    page = absolute(draft.link) or draft.base
    hosts = {host_of(url).removeprefix("www.") for url in (page, draft.site or page)}
    return page if len(hosts) == 1 else draft.base


def _words(text: Text) -> str:
    return _REDDIT_FOOTER.sub("", text.plain) if "[link]" in text.plain else text.plain


def _summary(text: str, is_html: bool) -> str:
    """Put text on one line. The dishes of a menu must not run together."""
    start = text[: MAX_SUMMARY * 4]
    return one_line(_UNMARKED_BREAK.sub(" · ", start) if is_html else start, MAX_SUMMARY)


def _of_kind(files: Iterable[File], kind: str) -> Iterator[str]:
    return (file.enclosure.url for file in files if file.kind == kind)


def _enclosures(files: Iterable[File]) -> tuple[Enclosure, ...]:
    by_url: dict[str, Enclosure] = {}
    for file in files:
        by_url.setdefault(file.enclosure.url, file.enclosure)
    return tuple(by_url.values())[:MAX_ENCLOSURES]


def _links(texts: Iterable[tuple[Text, str]]) -> tuple[Link, ...]:
    words_by_url: dict[str, str] = {}
    for text, base in texts:
        for words, href in text.links:
            # A footnote's mark leads nowhere else.
            if len(words_by_url) < MAX_LINKS and href[0] != "#" and (url := absolute(href, base)):
                # A linked picture has no words, but a link to the same place often follows it.
                words_by_url[url] = words_by_url.get(url) or one_line(words, MAX_LINK_TEXT)
    return tuple(Link(words, url) for url, words in words_by_url.items())


def _magnet(draft: Draft) -> str:
    pairs = (*draft.fields, *draft.content.links, *draft.summary.links)
    for address in map(str.strip, (*draft.addresses, draft.guid, *(value for _, value in pairs))):
        if address.startswith("magnet:?") and len(address) <= MAX_ADDRESS:
            return one_line(address, MAX_ADDRESS)
    return ""


def _guid(guid: str) -> str:
    """Keep an id as it is, unless it is too long or cannot be stored."""
    # Half an emoji moves to a private plane, where UTF-8 can hold it.
    storable = re.sub(r"[\ud800-\udfff]", lambda half: chr(0x100000 + ord(half[0])), guid)
    if len(guid) <= MAX_GUID and storable == guid:
        return guid
    return f"{one_line(guid, 100)}#{digest(storable):016x}"


def _names(texts: Sequence[str], limit: int) -> tuple[str, ...]:
    names = (one_line(from_either(text[: limit * 4]).plain, limit) for text in texts[:100])
    return tuple(dict.fromkeys(filter(None, names)))[:MAX_CATEGORIES]


def _fields(pairs: Iterable[tuple[str, str]], magnet: str) -> Fields:
    fields = {"magnet": [magnet]} if magnet else {}
    room, unread = MAX_FIELDS_TEXT - len(magnet), _MAX_FIELDS_READ
    for label, text in islice(pairs, MAX_FIELDS * MAX_FIELD_VALUES):
        # A template can write `fields.cap_severity` only for such a name.
        name = re.sub(r"\W", "_", label[:MAX_FIELD_NAME].lower())
        if len(fields.get(name, ())) == MAX_FIELD_VALUES or (magnet and name == "magnet"):
            continue
        start = text[: min(MAX_FIELD_VALUE * 4, unread)]
        unread -= len(start)
        value = one_line(from_either(start).plain, MAX_FIELD_VALUE)
        if value and len(value) <= room and (name in fields or len(fields) < MAX_FIELDS):
            fields.setdefault(name, []).append(value)
            room -= len(value)
    return tuple(
        (name, values[0] if len(values) == 1 else tuple(values)) for name, values in fields.items()
    )
