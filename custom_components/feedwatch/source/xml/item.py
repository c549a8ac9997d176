"""One item of RSS or Atom."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import tzinfo

from ...core.items.models import Item
from ..address import absolute
from ..dates import parse_date
from ..html.markup import Text, from_either, from_html, from_plain
from ..item import Draft, finish
from ..limits import Steps
from ..media import File, file_of
from .elements import Element, attributes_of, base_of, name_of, text_of
from .extensions import alert_of, cursor_of, fields_of, wording_of
from .standard import STANDARD, Parsed, Parts, parse, parts_of, trim

_PUBLISHED = ("pubdate", "published", "issued", "dcterms:issued", "dc:date", "dcterms:created")
_UPDATED = ("updated", "modified", "dcterms:modified")
_NO_FIELDS = STANDARD | {*_PUBLISHED, *_UPDATED, "guid", "id", "item", "entry", "psc:chapters"}


@dataclass(frozen=True, slots=True)
class Inherited:
    """What an item takes from its feed."""

    base: str
    base_is_stated: bool
    site: str | None
    authors: tuple[str, ...]
    cover: str


def read_item(element: Element, inherited: Inherited, time_zone: tzinfo) -> Steps[Item | None]:
    """Read an `item` or an `entry`, and take it apart. None if there is nothing to it."""
    base = base_of(element, inherited.base)
    atom = name_of(element) == "entry"
    parts = parts_of(element)
    guid, permalink = _guid(element, parts)
    elsewhere = attributes_of(parts["content"][0]) if "content" in parts else {}
    loose = _loose_pictures(parts)
    yield
    alert = alert_of(parts)
    fields, wording = fields_of(element, alert, _NO_FIELDS), wording_of(alert)
    yield
    place = cursor_of(element)
    entry = parse((yield from trim(parts, base, atom=atom)))
    texts = []
    for detail in (entry.get("summary_detail"), entry.get("content", [None])[0]):
        yield
        texts.append(_text(detail, atom=atom))
        if detail and (inherited.base_is_stated or detail["base"] != inherited.base):
            texts[-1] = replace(texts[-1], base=absolute(detail["base"]) or base)
    yield
    links, contents = entry.get("links", ()), entry.get("media_content", ())
    enclosed = [_file(link, base) for link in links if link["rel"] == "enclosure"]
    media = [(file, each) for each in contents if (file := _file(each, base))]
    # Atom's content may lie elsewhere: as a file to play or show, or else as the item's page.
    remote = _file({**elsewhere, "href": elsewhere["src"]}, base) if "src" in elsewhere else None
    is_file = remote is not None and remote.kind in ("audio", "video", "image")
    yield
    return finish(
        Draft(
            base=base,
            site=inherited.site,
            guid=guid,
            title=title_of(entry, atom=atom),
            summary=texts[0],
            content=texts[1],
            wording=wording,
            authors=authors_of(entry) or inherited.authors,
            categories=[tag["term"] or "" for tag in entry.get("tags", ())],
            link=link_of(entry, base)
            or permalink
            or (remote.enclosure.url if remote and not is_file else None),
            addresses=[link.get("href", "") for link in links],
            pictures=list(_pictures(entry, media, base)),
            covers=[cover_of(entry), *loose, inherited.cover],
            files=[
                *filter(None, enclosed),
                *(file for file, _ in media if file.kind in ("audio", "video")),
                *([remote] if remote and is_file else ()),
            ],
            durations=[
                *map(text_of, parts.get("itunes:duration", ())),
                *(each.get("duration", "") for each in contents),
            ],
            published=_date(parts, _PUBLISHED, time_zone),
            updated=_date(parts, _UPDATED, time_zone),
            place=place,
            fields=fields,
        )
    )


def title_of(entry: Parsed, *, atom: bool) -> str:
    """Return the title as plain text."""
    return _text(entry.get("title_detail"), atom=atom).plain


def authors_of(entry: Parsed) -> tuple[str, ...]:
    """Return the authors' names, or their e-mail addresses where they have none."""
    return tuple(filter(None, (author.get("name") for author in entry.get("authors", ()))))


def link_of(entry: Parsed, base: str) -> str | None:
    """Return the first link to a web page, or else to another form of the item."""
    links = [link for link in entry.get("links", ()) if link["rel"] == "alternate"]
    links.sort(key=lambda link: "html" not in link["type"])
    return next(filter(None, (absolute(link.get("href"), base) for link in links)), None)


def cover_of(entry: Parsed) -> str:
    """Return the iTunes picture, as it was written."""
    return str(entry.get("image", {}).get("href", ""))


def _guid(element: Element, parts: Parts) -> tuple[str, str | None]:
    """Return the id, and the address that it is."""
    for candidate in (*parts.get("guid", ()), *parts.get("id", ())):
        if guid := text_of(candidate):
            is_link = attributes_of(candidate).get("ispermalink", "").lower() != "false"
            return guid, absolute(guid) if is_link else None
    guid = attributes_of(element).get("about", "").strip()
    return guid, absolute(guid)


def _date(parts: Parts, names: tuple[str, ...], time_zone: tzinfo) -> int | None:
    for element in (parts[name][0] for name in names if name in parts):
        # Drupal writes HTML's `time` here, escaped or not. Its words are in the site's own zone.
        text = text_of(element)[:1000]
        exact = attributes_of(element[0]).get("datetime") if len(element) else None
        escaped = re.search(r"<time\s[^>]*datetime=[\"']([^\"']+)", text)
        if date := parse_date(exact or (escaped[1] if escaped else text), time_zone):
            return date
    return None


def _text(detail: Parsed | None, *, atom: bool) -> Text:
    if detail and "html" in detail["type"]:
        return from_html(detail["value"])
    if not detail or not detail["type"].startswith("text/"):
        return Text()
    # Only Atom says for certain that text is plain.
    return from_plain(detail["value"]) if atom else from_either(detail["value"])


def _address(given: Parsed, base: str) -> str | None:
    return absolute(
        given.get("href") or given.get("url"), absolute(given.get("base"), base) or base
    )


def _file(given: Parsed, base: str) -> File | None:
    length = given.get("length") or given.get("filesize", "")
    return file_of(_address(given, base), given.get("type", ""), length, given.get("medium", ""))


def _pictures(entry: Parsed, media: list[tuple[File, Parsed]], base: str) -> Iterator[str]:
    """Yield the pictures of Media RSS: full ones before thumbnails, and the widest first."""
    # Picture services have addresses without a file name, and feeds add no type to them.
    full = [
        each
        for file, each in media
        if file.kind == "image" or not (file.kind or "duration" in each)
    ]
    for group in (full, entry.get("media_thumbnail", ())):
        yield from (_address(each, base) or "" for each in sorted(group, key=_width, reverse=True))


def _loose_pictures(parts: Parts) -> list[str]:
    """Return the pictures in elements that no standard has, but that news sites write."""
    names = (
        name for kind in ("image", "thumbnail") for name in parts if name.rpartition(":")[2] == kind
    )
    texts = (text_of(parts[name][0])[:5000] for name in names)
    return [url for text in texts for url in re.findall(r"^https?://\S+", text)]


def _width(media: Parsed) -> int:
    digits = re.match(r"[0-9]{1,6}", media.get("width", ""))
    return int(digits[0]) if digits else 0
