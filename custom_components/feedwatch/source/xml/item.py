"""One item of RSS or Atom."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import tzinfo

from ...core.models import Enclosure, Item
from ..address import absolute
from ..dates import parse_date
from ..item import Draft, enclosure, finish, kind_of
from ..limits import Steps
from ..text import Text, from_either, from_html, from_plain
from .elements import Element, attributes_of, base_of, name_of, text_of
from .extensions import fields_of, place_of
from .standard import STANDARD, Parsed, Parts, parse, parts_of, trim

_PUBLISHED = ("pubdate", "published", "issued", "dcterms:issued", "dc:date", "dcterms:created")
_UPDATED = ("updated", "modified", "dcterms:modified")
_NO_FIELDS = STANDARD | {*_PUBLISHED, *_UPDATED, "guid", "id", "item", "entry", "psc:chapters"}


@dataclass(frozen=True, slots=True)
class Inherited:
    """What an item takes from its feed."""

    base: str
    authors: tuple[str, ...] = ()
    cover: str = ""


def read_item(element: Element, inherited: Inherited, time_zone: tzinfo) -> Steps[Item | None]:
    """Read an `item` or an `entry`. None if there is nothing to it."""
    base = base_of(element, inherited.base)
    atom = name_of(element) == "entry"
    parts = parts_of(element)
    entry = parse((yield from trim(parts, base, atom=atom)))
    guid, permalink = _guid(element, parts)
    media = list(_media(entry, base))
    files = [
        enclosure(
            link.get("href"),
            link.get("type", ""),
            link.get("length", ""),
            absolute(link.get("base"), base) or base,
        )
        for link in entry.get("links", ())
        if link["rel"] == "enclosure"
    ]
    # Elements that no standard has, but that news sites write.
    loose = [text_of(el) for name in ("image", "thumbnail") for el in parts.get(name, ())]
    return finish(
        Draft(
            base=base,
            guid=guid,
            title=title_of(entry, atom=atom),
            summary=_text(entry.get("summary_detail"), base, atom=atom),
            content=_text(entry.get("content", [None])[0], base, atom=atom),
            authors=authors_of(entry) or inherited.authors,
            categories=[tag["term"] or "" for tag in entry.get("tags", ())],
            link=link_of(entry, base) or permalink,
            pictures=_pictures(entry, media),
            covers=[
                cover_of(entry),
                *(url for text in loose for url in re.findall(r"^https?://\S+", text[:5000])),
                inherited.cover,
            ],
            enclosures=[
                *filter(None, files),
                *(file for file, kind, _ in media if kind in ("audio", "video")),
            ],
            published=_date(parts, _PUBLISHED, time_zone),
            updated=_date(parts, _UPDATED, time_zone),
            place=place_of(element),
            fields=fields_of(element, _NO_FIELDS),
        )
    )


def title_of(entry: Parsed, *, atom: bool) -> str:
    """Return the title as plain text."""
    return _text(entry.get("title_detail"), "", atom=atom).plain


def authors_of(entry: Parsed) -> tuple[str, ...]:
    """Return the authors' names, or their e-mail addresses where they have none."""
    names = (author.get("name") or author.get("email") for author in entry.get("authors", ()))
    return tuple(filter(None, names))


def link_of(entry: Parsed, base: str) -> str | None:
    """Return the first link to a web page, or else to another form of the item."""
    links = [link for link in entry.get("links", ()) if link["rel"] in ("alternate", "")]
    links.sort(key=lambda link: "html" not in link["type"])
    return next(filter(None, (absolute(link.get("href"), base) for link in links)), None)


def cover_of(entry: Parsed) -> str:
    """Return the iTunes picture, as it was written."""
    return str(entry.get("image", {}).get("href", ""))


def _guid(element: Element, parts: Parts) -> tuple[str, str | None]:
    """Return the id, which feedparser would resolve like a link, and the address that it is."""
    for candidate in (*parts.get("guid", ()), *parts.get("id", ())):
        if guid := text_of(candidate):
            is_link = attributes_of(candidate).get("ispermalink", "").lower() != "false"
            return guid, absolute(guid) if is_link else None
    guid = attributes_of(element).get("about", "").strip()
    return guid, absolute(guid)


def _date(parts: Parts, names: tuple[str, ...], time_zone: tzinfo) -> int | None:
    dates = (parse_date(text_of(parts[name][0]), time_zone) for name in names if name in parts)
    return next(filter(None, dates), None)


def _text(detail: Parsed | None, base: str, *, atom: bool) -> Text:
    if not detail:
        return Text()
    if "html" in detail["type"]:
        text = from_html(detail["value"])
        if own_base := absolute(detail["base"], base):
            return replace(text, images=tuple(absolute(i, own_base) or "" for i in text.images))
        return text
    if not detail["type"].startswith("text/"):
        return Text()
    # Only Atom says for certain that text is plain.
    return from_plain(detail["value"]) if atom else from_either(detail["value"])


def _media(entry: Parsed, base: str) -> Iterator[tuple[Enclosure, str, int]]:
    """Yield the files of Media RSS with their kinds and widths."""
    for media in entry.get("media_content", ()):
        file = enclosure(media.get("url"), media.get("type", ""), media.get("filesize", ""), base)
        if file:
            # Picture services have addresses without a file name, and feeds add no type to them.
            yield file, media.get("medium") or kind_of(file) or "image", _width(media)


def _pictures(entry: Parsed, media: list[tuple[Enclosure, str, int]]) -> list[str]:
    """Return the pictures of Media RSS: full ones before thumbnails, and the widest first."""
    full = [(width, file.url) for file, kind, width in media if kind == "image"]
    small = [(_width(each), each.get("url", "")) for each in entry.get("media_thumbnail", ())]
    return [url for group in (full, small) for _, url in sorted(group, key=lambda pair: -pair[0])]


def _width(media: Parsed) -> int:
    digits = re.match(r"[0-9]{1,6}", media.get("width", ""))
    return int(digits[0]) if digits else 0
