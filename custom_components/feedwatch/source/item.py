"""From what any format says about an item to the item: the choices and the caps."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from ..core.digest import digest
from ..core.models import MAX_CONTENT, MAX_SUMMARY, Enclosure, Fields, Item
from .address import absolute
from .text import HALVES, Text, from_either, one_line, shorten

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
_KINDS = {
    **dict.fromkeys((".avif", ".gif", ".jpeg", ".jpg", ".png", ".webp"), "image"),
    **dict.fromkeys((".aac", ".flac", ".m4a", ".m4b", ".mp3", ".oga", ".ogg", ".opus"), "audio"),
}
# Counters, share buttons, smileys and authors' portraits.
_NO_PICTURE = re.compile(
    r"/~(?:ff|r|f|a)/[^?]*(?:/~4/|\?)|gravatar\.com/|(?:pixel|stats)\.(?:wp|wordpress)\.com/"
    r"|/feeds\.wordpress\.com/|/emoji/|/smilies/|doubleclick\.net/|feedsportal\.com/|/_/stat\?"
    r"|pheedo\.com/|bluekai\.com/|adsrvr\.org/|addtoany\.com/|vgwort\.de/"
    r"|/tracker/|/(?:1x1|blank|pixel|spacer|tracking)\.(?:gif|png)"
)
_REDDIT_FOOTER = re.compile(r"\s?submitted by \S+(?: to \S+)?\s\[link\] \[[^]\n]{1,20}\]$")
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,40}/[\w.+-]{1,80}", re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a format says, with addresses as they were written and the best candidates first."""

    base: str
    guid: str
    title: str
    summary: Text
    content: Text
    authors: Sequence[str]
    categories: Sequence[str]
    link: str | None
    pictures: Sequence[str]
    """Pictures that go before an enclosed one."""
    covers: Sequence[str] = ()
    """Pictures that go after an enclosed one, and before those in the text."""
    enclosures: Sequence[Enclosure]
    published: int | None
    updated: int | None
    place: tuple[float, float] | None = None
    fields: Iterable[tuple[str, str]]


def finish(draft: Draft) -> Item | None:
    """Return the item, or None if there is nothing to it."""
    summary = _REDDIT_FOOTER.sub("", draft.summary.plain)
    content = _REDDIT_FOOTER.sub("", draft.content.plain)
    title = one_line(draft.title, MAX_TITLE) or one_line(summary or content, _MADE_UP_TITLE)
    link = absolute(draft.link, draft.base)
    enclosures = _distinct(draft.enclosures)
    in_text = (*draft.content.images, *draft.summary.images)
    if not (draft.guid or title or link or enclosures or in_text):
        return None
    pictures = (*draft.pictures, *_of_kind(enclosures, "image"), *draft.covers, *in_text)
    latitude, longitude = draft.place or (None, None)
    return Item(
        guid=_guid(draft.guid),
        title=title,
        summary=one_line(summary or content, MAX_SUMMARY),
        content=shorten(content or summary, MAX_CONTENT),
        text_digest=digest(f"{summary}\n{content}".strip()),
        author=shorten(", ".join(_names(draft.authors, MAX_AUTHOR)), MAX_AUTHOR),
        categories=_names(draft.categories, MAX_CATEGORY),
        link=link,
        image=_picture(pictures, draft.base),
        audio=next(iter(_of_kind(enclosures, "audio")), None),
        enclosures=enclosures[:MAX_ENCLOSURES],
        published=draft.published,
        updated=draft.updated,
        latitude=latitude,
        longitude=longitude,
        fields=_fields(draft.fields),
    )


def enclosure(url: str | None, media_type: str, length: str, base: str) -> Enclosure | None:
    """Return an attached file, or None if it has no web address."""
    if not (url := absolute(url, base)):
        return None
    named = _MEDIA_TYPE.match(media_type.strip().lower())
    digits = re.fullmatch(r"([0-9]{1,15})(?:\.0+)?", length.strip())
    size = int(digits[1]) if digits else 0
    return Enclosure(url, named[0] if named else None, size or None)


def kind_of(file: Enclosure) -> str:
    """Return "image", "audio" or another kind, by the file's type or else by its name."""
    if file.type and not file.type.endswith("/octet-stream"):
        return file.type.partition("/")[0]
    return _KINDS.get(PurePosixPath(urlsplit(file.url).path).suffix.lower(), "")


def _of_kind(files: Iterable[Enclosure], kind: str) -> list[str]:
    return [file.url for file in files if kind_of(file) == kind]


def _distinct(files: Iterable[Enclosure]) -> tuple[Enclosure, ...]:
    by_url: dict[str, Enclosure] = {}
    for file in files:
        by_url.setdefault(file.url, file)
    return tuple(by_url.values())


def _guid(guid: str) -> str:
    """Keep an id as it is, unless it is too long or cannot be stored."""
    if len(guid) <= MAX_GUID and not re.search(f"[{HALVES}]", guid):
        return guid
    return f"{one_line(guid, 100)}#{digest(guid.encode(errors='surrogatepass')):016x}"


def _picture(candidates: Iterable[str], base: str) -> str | None:
    urls = (absolute(candidate, base) for candidate in candidates)
    return next((url for url in urls if url and not _NO_PICTURE.search(url)), None)


def _names(texts: Sequence[str], limit: int) -> tuple[str, ...]:
    names = (one_line(from_either(text[: limit * 4]).plain, limit) for text in texts[:100])
    return tuple(dict.fromkeys(filter(None, names)))[:MAX_CATEGORIES]


def _fields(pairs: Iterable[tuple[str, str]]) -> Fields:
    fields: dict[str, list[str]] = {}
    room = MAX_FIELDS_TEXT
    for label, text in islice(pairs, MAX_FIELDS * MAX_FIELD_VALUES):
        # A template can write `fields.cap_severity` only for such a name.
        name = re.sub(r"\W", "_", label[:MAX_FIELD_NAME].lower())
        if len(fields.get(name, ())) == MAX_FIELD_VALUES:
            continue
        value = one_line(from_either(text[: MAX_FIELD_VALUE * 4]).plain, MAX_FIELD_VALUE)
        if value and len(value) <= room and (name in fields or len(fields) < MAX_FIELDS):
            fields.setdefault(name, []).append(value)
            room -= len(value)
    return tuple(
        (name, values[0] if len(values) == 1 else tuple(values)) for name, values in fields.items()
    )
