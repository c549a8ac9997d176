"""The addresses in a body: of links, pictures and players."""

import re
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Address

from ..address import absolute, host_of, is_local, request_url

# Where a page loads pictures lazily, `src` is a placeholder.
_LAZY = ("src", "lazy-src", "original", "original-src", "lazy", "lazyload", "srcset", "lazy-srcset")
_SOURCES = (*(f"data-{name}" for name in _LAZY), "src", "srcset")
_CANDIDATE = re.compile(r"[\s,]*+(\S+?)(?:,?$|,\s|\s+(?:([0-9]{1,5})w|[^\s,]*)\s*,?)")
_TINY = re.compile(r"\s*[0-2](?:px)?\s*")
_TINY_STYLE = re.compile(r"(?<![\w-])(?:width|height)\s*:\s*[0-2](?:px)?\s*(?:;|!|$)", re.I)
_ORDINARY = re.compile(r"https?://(?:[a-z0-9-]++\.)++[a-z]{2,}+(?:[/?#][^\\]*+)?")
_NUMERIC_HOST = re.compile(r"(?:^|\.)(?:\d+|0x[\da-f]*)$")
_YOUTUBE = re.compile(
    r"https?://(?:www\.)?youtube(?:-nocookie)?\.com/(?:embed|v)/(?!videoseries)([\w-]{11})(?![\w-])"
)
_VIMEO = re.compile(r"https?://player\.vimeo\.com/video/(\d+)(?:.*?[?&]h=([\da-f]+))?")


def web_address(reference: str | None, base: str) -> str | None:
    """Return an absolute address with no login, whose host is the same to us and to a browser.

    A browser also takes `0x7f.1` for an IP address, and a backslash for a slash.
    """
    url = absolute(reference, base)
    if not url or _ORDINARY.fullmatch(url):
        return url
    try:
        address = request_url(url)
        if _NUMERIC_HOST.search(host := host_of(str(address))) and ":" not in host:
            IPv4Address(host)
    except ValueError:
        return None
    return "".join((str(address), *url.partition("#")[1:]))


def is_at_home(url: str) -> bool:
    """Tell whether an address is in the home network, as far as its spelling shows."""
    return bool(url) and _is_local_origin("/".join(url.split("/", 3)[:3]))


@lru_cache(maxsize=256)
def _is_local_origin(origin: str) -> bool:
    return is_local(host_of(origin))


def is_tiny(attributes: Mapping[str, str]) -> bool:
    """Tell whether a picture or a frame is too small to be seen, and only counts its readers."""
    sides = (attributes.get("width", ""), attributes.get("height", ""))
    return any(map(_TINY.fullmatch, sides)) or bool(_TINY_STYLE.search(attributes.get("style", "")))


def source_of(attributes: Mapping[str, str]) -> str | None:
    """Return what a picture, a player or a frame shows once it has loaded, as it was written."""
    for name in _SOURCES:
        if (value := attributes.get(name, "").strip()) and not value.startswith(
            ("data:", "about:")
        ):
            if "srcset" not in name:
                return value
            candidates = _CANDIDATE.findall(value[:10_000]) or [("", "")]
            return str(max(candidates, key=lambda candidate: int(candidate[1] or 0))[0])
    return None


def player_at(url: str) -> tuple[str, str | None]:
    """Return the page to open in place of an embedded player, and its picture if that is known."""
    if video := _YOUTUBE.match(url):
        picture = f"https://i.ytimg.com/vi/{video[1]}/hqdefault.jpg"
        return f"https://www.youtube.com/watch?v={video[1]}", picture
    if video := _VIMEO.match(url):
        return "/".join(("https://vimeo.com", *filter(None, video.groups()))), None
    return url, None
