"""An item's files and pictures: what kind each is, and how long it plays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..core.items.models import Enclosure
from .address import absolute

_KINDS = {
    **dict.fromkeys(("avif", "jpeg", "jpg", "png", "webp"), "image"),
    **dict.fromkeys(("aac", "flac", "m4a", "m4b", "mp3", "oga", "opus", "wav"), "audio"),
}
# These hold sound or film, or are converted on request, so what the feed says goes first.
_LIKELY_KINDS = {
    **dict.fromkeys(("gif", "svg"), "image"),
    **dict.fromkeys(("avi", "flv", "m3u8", "m4v", "mkv", "mov", "mp4", "ogv", "webm"), "video"),
    "ogg": "audio",
    "pdf": "document",
    "swf": "executable",
}
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,40}/[\w.+-]{1,80}", re.ASCII)
_CLOCK = re.compile(r"((?:[0-9]{1,4}:){0,3}[0-9]{1,7})(?:\.[0-9]*)?")
_AMOUNT = r"([0-9]{1,6}(?:[.,][0-9]+)?) ?"
_IN_WORDS = re.compile(
    rf"(?:PT)?(?:{_AMOUNT}(?:h|hrs?|hours?|heures?|horas?|std|stunden?|u|uur)[., ]*)?"
    rf"(?:{_AMOUNT}(?:m|mn|min[a-z]*)[., ]*)?(?:{_AMOUNT}(?:s|se[ckg][a-z]*)\.?)?",
    re.IGNORECASE,
)
# Counters, placeholders, share buttons, smileys and authors' portraits.
_NO_PICTURE = re.compile(
    r"^https?://[^/]+/~(?:ff|r|f|a)/[^?]*(?:/~4/|\?)"
    r"|gravatar\.com/|(?:pixel|stats)\.(?:wp|wordpress)\.com/"
    r"|/feeds\.wordpress\.com/|/emoji/|/smilies/|doubleclick\.net/|feedsportal\.com/|/_/stat\?"
    r"|pheedo\.com/|bluekai\.com/|adsrvr\.org/|addtoany\.com/|addthis\.com/|vgwort\.de/"
    r"|/tracker/|/(?:1x1|1x1\.trans|blank|pixel|spacer|tracking)\.(?:gif|png)"
    r"|[/_-]placeholder\.(?:gif|png|svg)"
    r"|/(?:facebook|twitter|linkedin|pinterest|share)[_-](?:icon|button)[\w-]*\.(?:gif|png|svg)"
)


@dataclass(frozen=True, slots=True)
class File:
    """An attached file. `kind` is `image`, `audio`, `video`, something else, or empty."""

    enclosure: Enclosure
    kind: str


def file_of(url: str | None, media_type: str, length: str, medium: str = "") -> File | None:
    """Return what a feed says is at an absolute address. A name outranks a type that is wrong."""
    if not url:
        return None
    given = media_type.strip().lower()
    stated = named[0] if (named := _MEDIA_TYPE.match(given)) else ""
    typed = next((kind for kind in ("image", "audio", "video") if given.startswith(kind)), "")
    suffix = url.partition("?")[0].partition("#")[0].rpartition(".")[2].lower()
    kind = _KINDS.get(suffix) or medium.strip().lower() or typed or _LIKELY_KINDS.get(suffix, "")
    if not kind and not stated.endswith("/octet-stream"):
        kind = stated
    digits = re.fullmatch(r"([0-9]{1,15})(?:\.0+)?", length.strip())
    size = int(digits[1]) if digits else 0
    return File(
        Enclosure(url, stated if stated and typed in ("", kind) else None, size or None), kind
    )


def first_picture(candidates: Iterable[str | None], base: str) -> str | None:
    """Return the first address that is worth showing."""
    urls = (absolute(candidate, base) for candidate in candidates)
    return next((url for url in urls if url and not is_decoration(url)), None)


def is_decoration(url: str) -> bool:
    """Tell whether an address is that of a counter, a placeholder, a button or a smiley."""
    return _NO_PICTURE.search(url) is not None


def seconds_of(duration: str) -> int | None:
    """Read `1:36:29`, `96:29`, `5789` or `1 h 36 min`. Zero means that a feed does not know."""
    duration = duration.strip()[:40]
    if clock := _CLOCK.fullmatch(duration):
        # A fourth part counts frames.
        parts = reversed(clock[1].split(":")[:3])
        return sum(int(part) * 60**place for place, part in enumerate(parts)) or None
    if worded := _IN_WORDS.fullmatch(duration):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in worded.groups("0"))
        return round(hours * 3600 + minutes * 60 + seconds) or None
    return None
