"""One item of RSS or Atom."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import tzinfo

from ...core.alerts.messages import with_message
from ...core.items.models import Item
from ..address import absolute
from ..dates import parse_date
from ..html.markup import Text, from_plain
from ..item import Draft, finish
from ..media import File, file_of
from .cap import Reading, read_alert
from .elements import Element, attributes_of, base_of, name_of, text_of
from .extensions import alert_of, fields_of
from .places import Place, place_of
from .standard import (
    STANDARD,
    Attributes,
    Parts,
    address_of,
    authors_of,
    categories_of,
    cover_of,
    files_of,
    links_of,
    page_among,
    parts_of,
    text_in,
)

_PUBLISHED = ("pubdate", "published", "issued", "dcterms:issued", "dc:date", "dcterms:created")
_UPDATED = ("updated", "modified", "dcterms:modified")
_NO_FIELDS = STANDARD | {*_PUBLISHED, *_UPDATED, "guid", "id", "item", "entry", "psc:chapters"}
_PATH = re.compile(r"[/?]|\.(?:html?|php|aspx?)$")


@dataclass(frozen=True, slots=True)
class Inherited:
    """What an item takes from its feed."""

    url: str
    title: str
    logo: str | None
    base: str
    base_is_stated: bool
    site: str | None
    authors: tuple[str, ...]
    cover: str


def read_item(
    element: Element, inherited: Inherited, time_zone: tzinfo, language: str
) -> Item | None:
    """Read an `item` or an `entry`. None if there is nothing to it."""
    base = base_of(element, inherited.base)
    atom = name_of(element) == "entry"
    parts = parts_of(element)
    guid, permalink, guid_link = _guid(element, parts, base)
    prefixes = {name.partition(":")[0] for name in parts}
    place = place_of(element) if prefixes & {"geo", "georss"} else Place()
    alert = alert_of(parts)
    is_alert = alert is not None or prefixes & {"cap", "gdacs"}
    message, wording, headline = (
        read_alert(element, alert, language, time_zone) if is_alert else Reading()
    )
    summary, content = (
        text if inherited.base_is_stated or text.base != inherited.base else replace(text, base="")
        for text in (text_in(parts, role, base, atom=atom) for role in ("summary", "content"))
    )
    title = from_plain(headline) if headline else text_in(parts, "title", base, atom=atom)
    links, contents = links_of(parts), files_of(parts, "media:content")
    enclosed = [_file(link, base) for link in links if link["rel"] == "enclosure"]
    media = [(file, given) for given in contents if (file := _file(given, base))]
    # Atom's content may lie elsewhere: as a file to play or show, or else as the item's page.
    elsewhere = attributes_of(parts["content"][0]) if "content" in parts else {}
    remote = _file(elsewhere | {"url": elsewhere["src"]}, base) if "src" in elsewhere else None
    is_file = remote is not None and remote.kind in ("audio", "video", "image")
    item = finish(
        Draft(
            base=base,
            source_url=inherited.url,
            site=inherited.site,
            feed_title=inherited.title,
            logo=inherited.logo,
            guid=guid,
            title=title.plain,
            literal_title=title.literal,
            summary=Text() if headline else summary,
            content=content,
            wording=from_plain(wording) if wording else None,
            authors=authors_of(parts) or inherited.authors,
            categories=categories_of(parts),
            link=page_among(links, base)
            or permalink
            or (remote.enclosure.url if remote and not is_file else None),
            guid_link=guid_link,
            addresses=[link["url"] for link in links],
            pictures=list(_pictures(parts, media, base)),
            covers=[cover_of(parts), *_loose_pictures(parts), inherited.cover],
            files=[
                *filter(None, enclosed),
                *(file for file, _ in media if file.kind in ("audio", "video")),
                *([remote] if remote and is_file else ()),
            ],
            durations=[
                *map(text_of, parts.get("itunes:duration", ())),
                *(given.get("duration", "") for given in contents),
            ],
            published=_date(parts, _PUBLISHED, time_zone),
            updated=_date(parts, _UPDATED, time_zone),
            place=place.middle,
            shapes=place.shapes,
            fields=fields_of(element, alert, _NO_FIELDS),
        )
    )
    return with_message(item, message) if item and message else item


def _guid(element: Element, parts: Parts, base: str) -> tuple[str, str | None, str | None]:
    """Return the id, the address that it is, and the one that it is relative to the base."""
    for candidate in (*parts.get("guid", ()), *parts.get("id", ())):
        if guid := text_of(candidate):
            claim = attributes_of(candidate).get("ispermalink", "").lower()
            if claim == "false":
                return guid, None, None
            # Many feeds call a bare number a permalink, or leave the default at that.
            is_path = guid.startswith("/") or (claim == "true" and _PATH.search(guid))
            return guid, absolute(guid), absolute(guid, base) if is_path else None
    guid = attributes_of(element).get("about", "").strip()
    return guid, absolute(guid), None


def _date(parts: Parts, names: tuple[str, ...], time_zone: tzinfo) -> int | None:
    for element in (parts[name][0] for name in names if name in parts):
        # Drupal writes HTML's `time` here, escaped or not. Its words are in the site's own zone.
        text = text_of(element)[:1000]
        exact = attributes_of(element[0]).get("datetime") if len(element) else None
        escaped = re.search(r"<time\s[^>]*datetime=[\"']([^\"']+)", text)
        if date := parse_date(exact or (escaped[1] if escaped else text), time_zone):
            return date
    return None


def _file(given: Attributes, base: str) -> File | None:
    length = given.get("length") or given.get("filesize", "")
    return file_of(address_of(given, base), given.get("type", ""), length, given.get("medium", ""))


def _pictures(parts: Parts, media: list[tuple[File, Attributes]], base: str) -> Iterator[str]:
    """Yield the pictures of Media RSS: full ones before thumbnails, and the widest first."""
    # Picture services have addresses without a file name, and feeds add no type to them.
    full = [
        given
        for file, given in media
        if file.kind == "image" or not (file.kind or "duration" in given)
    ]
    for group in (full, files_of(parts, "media:thumbnail")):
        for given in sorted(group, key=_width, reverse=True):
            yield address_of(given, base) or ""


def _loose_pictures(parts: Parts) -> list[str]:
    """Return the pictures in elements that no standard has, but that news sites write."""
    names = (
        name for kind in ("image", "thumbnail") for name in parts if name.rpartition(":")[2] == kind
    )
    texts = (text_of(parts[name][0])[:5000] for name in names)
    return [url for text in texts for url in re.findall(r"^https?://\S+", text)]


def _width(media: Attributes) -> int:
    digits = re.match(r"[0-9]{1,6}", media.get("width", ""))
    return int(digits[0]) if digits else 0
