"""From what any format says about an item to the item: the choices and the caps."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, islice

from ..core.alerts.model import Shape
from ..core.digest import digest
from ..core.items.models import Enclosure, Fields, Item
from ..core.items.prices import price_in, stated_price
from .address import MAX_ADDRESS, absolute, host_of
from .body import Shown, links_in, show, summary_of
from .html.markup import Text, from_either, joined
from .html.plain import without_footer
from .media import File, first_picture, seconds_of
from .text import one_line, shorten

MAX_TITLE = 300
MAX_GUID = 1000
MAX_AUTHOR = 200
MAX_CATEGORIES = 30
MAX_CATEGORY = 100
MAX_ENCLOSURES = 10
MAX_FIELDS = 64
MAX_FIELD_NAME = 64
MAX_FIELD_VALUES = 20
MAX_FIELD_VALUE = 1000
MAX_FIELDS_TEXT = 8000

_MADE_UP_TITLE = 100
_MAX_FIELDS_READ = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a format says, with addresses as they were written and the best candidates first."""

    base: str
    source_url: str = ""
    """Where the document came from. Only one from the home network may embed what is there."""
    site: str | None
    feed_title: str = ""
    logo: str | None = None
    """The feed's, which is the cover of an episode that has no other picture."""
    guid: str
    title: str
    literal_title: str | None = None
    """As `Text.literal`, where the title may have had markup."""
    summary: Text
    content: Text
    wording: Text | None = None
    """What to show where the content is a record of data. The whole record tells of an edit."""
    authors: Sequence[str]
    categories: Sequence[str]
    link: str | None
    guid_link: str | None = None
    """Where a relative GUID leads."""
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
    own_link = absolute(draft.link, draft.base)
    link = own_link or draft.guid_link
    summary, body = _shown(draft, link)
    literal_title, text_digest = _literal(draft)
    pictured = (*body.images, *summary.images)
    if not (draft.guid or draft.title or literal_title or link or draft.files or pictured):
        return None
    title = one_line(draft.title, MAX_TITLE) or one_line(summary.plain, _MADE_UP_TITLE)
    title = title or _name_of_episode(draft)
    audio = next(_of_kind(draft.files, "audio"), None)
    pictures = chain(draft.pictures, _of_kind(draft.files, "image"), draft.covers, pictured)
    fields, line = _fields(draft.fields, _magnet(draft, body, summary)), summary_of(summary)
    if line == title and not (draft.summary.literal or draft.content.literal):
        line = ""  # The picture's text only repeats the title.
    stated = stated_price((name, values[0]) for name, values in fields.items())
    price, currency = stated or price_in(title) or price_in(line) or (None, None)
    latitude, longitude = draft.place or (None, None)
    return Item(
        guid=_guid(draft.guid),
        title=title,
        literal_title=None if literal_title == title else literal_title,
        summary=line,
        content=body.plain,
        html=body.html,
        text_digest=text_digest,
        author=shorten(", ".join(_names(draft.authors, MAX_AUTHOR)), MAX_AUTHOR),
        categories=_names(draft.categories, MAX_CATEGORY),
        link=link,
        link_is_guid=link != own_link,
        image=first_picture(pictures, draft.base) or (draft.logo if audio else None),
        audio=audio,
        duration=next(filter(None, map(seconds_of, draft.durations)), None),
        enclosures=_enclosures(draft.files),
        links=links_in((body, summary)),
        published=draft.published,
        updated=draft.updated,
        latitude=latitude,
        longitude=longitude,
        price=price,
        currency=currency,
        shapes=draft.shapes,
        fields=_frozen(fields),
    )


def _shown(draft: Draft, link: str | None) -> tuple[Shown, Shown]:
    """Return the summary and the body. Each stands in for the other where that has no words."""

    def shown(text: Text) -> Shown:
        return show(
            text,
            text.base or (_page(draft) if text.is_html else draft.base),
            link,
            draft.source_url,
        )

    content = draft.wording or draft.content
    if not content.literal:
        content = joined(content, draft.summary)
    body = shown(content)
    if draft.summary.source in ("", content.source):
        return body, body
    summary = shown(draft.summary)
    has_words = summary.plain and without_footer(draft.summary.literal)
    worded = summary if has_words else body._replace(images=summary.images, links=summary.links)
    return worded, body if body.plain or body.html else summary


def _literal(draft: Draft) -> tuple[str, int]:
    """Return the title and the text's digest, as they are stored to know the item again."""
    summary, content, body = (
        without_footer(text.literal)
        for text in (draft.summary, draft.content, draft.wording or draft.content)
    )
    title = draft.title if draft.literal_title is None else draft.literal_title
    return (
        one_line(title, MAX_TITLE) or one_line(summary or body, _MADE_UP_TITLE),
        digest(f"{summary}\n{content}".strip()),
    )


def _name_of_episode(draft: Draft) -> str:
    """Name a file by its feed and its day, for any part of its address may be a token."""
    if not draft.files:
        return ""
    name = draft.feed_title or host_of(draft.site or draft.base)
    date = draft.published or draft.updated
    day = f" · {datetime.fromtimestamp(date, UTC):%Y-%m-%d}" if date else ""
    return shorten(name, _MADE_UP_TITLE) + day


def _page(draft: Draft) -> str:
    """Return the page that a text was written for: the item's own, unless on another site."""
    page = absolute(draft.link) or draft.base
    hosts = {host_of(url).removeprefix("www.") for url in (page, draft.site or page)}
    return page if len(hosts) == 1 else draft.base


def _of_kind(files: Iterable[File], kind: str) -> Iterator[str]:
    return (file.enclosure.url for file in files if file.kind == kind)


def _enclosures(files: Iterable[File]) -> tuple[Enclosure, ...]:
    by_url: dict[str, Enclosure] = {}
    for file in files:
        by_url.setdefault(file.enclosure.url, file.enclosure)
    return tuple(by_url.values())[:MAX_ENCLOSURES]


def _magnet(draft: Draft, body: Shown, summary: Shown) -> str:
    pairs = (*draft.fields, *body.links, *summary.links)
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


def _fields(pairs: Iterable[tuple[str, str]], magnet: str) -> dict[str, list[str]]:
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
    return fields


def _frozen(fields: dict[str, list[str]]) -> Fields:
    return tuple(
        (name, values[0] if len(values) == 1 else tuple(values)) for name, values in fields.items()
    )
