"""Addresses: as people paste them, as feeds spell them, and which of them are private."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Network, ip_address
from urllib.parse import quote, unquote, urljoin, urlsplit, urlunsplit

from yarl import URL

from .errors import FeedError

MAX_ADDRESS = 4096

_WEB_SCHEMES = ("http", "https")
_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost", ".fritz.box")
_NAT64 = IPv6Network("64:ff9b::/96")
_WRAPPING = " \t\r\n\xa0\u200b\ufeff<>\"'\u201c\u201d"
_READER_SCHEME = re.compile(r"^(?:feed|itpc|pcast|podcast):(?://|(?=https?://))", re.IGNORECASE)
_MASTODON_HANDLE = re.compile(r"^(@\w+)@([\w.-]+)$")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:/|mailto:", re.IGNORECASE)
_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+")
# Most addresses in a feed need no work, and taking them apart is a tenth of reading an item.
_PLAIN = re.compile(r"https?://[\w.-]++(?:/[\w./%~+,:@=&-]*+(?:\?[\w./%~+,:@=&-]++)?)?", re.ASCII)
# Escapes stay as they are: a signed address breaks when it is spelled another way.
_KEPT = "%/:?@!$&'()*+,;=[]"


@dataclass(frozen=True, slots=True)
class Address:
    """A feed's address, with the credentials that were part of it."""

    url: str
    username: str | None = None
    password: str | None = field(default=None, repr=False)


def clean_address(text: str) -> Address:
    """Return the http(s) address that a person meant, or raise `invalid_url`."""
    text = _READER_SCHEME.sub("", text.strip(_WRAPPING))
    text = _MASTODON_HANDLE.sub(r"\2/\1", text)
    try:
        if not _SCHEME.match(text):
            text = f"//{text.removeprefix('//')}"
            text = f"{_likely_scheme(urlsplit(text).hostname or '')}:{text}"
        parts = urlsplit(text)
        url = request_url(text)
    except ValueError:
        raise FeedError("invalid_url") from None
    return Address(
        str(url), unquote(parts.username or "") or None, unquote(parts.password or "") or None
    )


def request_url(text: str) -> URL:
    """Return what is sent for an address: ASCII, with no credentials or fragment.

    Raises ValueError unless it is an absolute http(s) address.
    """
    parts = urlsplit(text)
    if parts.scheme not in _WEB_SCHEMES or len(text) > MAX_ADDRESS or parts.port == 0:
        raise ValueError("not a web address")
    origin = URL(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}")
    if not _HOST.fullmatch(origin.raw_host or ""):
        raise ValueError("not a host name")
    rest = urlunsplit(("", "", "", parts.query, ""))
    rest = quote(f"{parts.path or '/'}{rest}", safe=_KEPT, errors="surrogateescape")
    return URL(f"{parts.scheme}://{origin.host_port_subcomponent}{rest}", encoded=True)


def absolute(reference: str | None, base: str = "") -> str | None:
    """Return an address in a document as an absolute http(s) one, or None if it is no such."""
    reference = (reference or "").strip()
    if not reference or len(reference) > MAX_ADDRESS:
        return None
    if _PLAIN.fullmatch(reference):
        return reference
    try:
        parts = urlsplit(urljoin(base, reference))
    except ValueError:
        return None
    if parts.scheme not in _WEB_SCHEMES or not parts.hostname or " " in parts.netloc:
        return None
    url = parts.geturl()
    if not url.isprintable() or re.search('[ <>"]', url):
        odd = (char for char in set(url) if not char.isprintable() or char in ' <>"')
        url = url.translate({ord(char): quote(char, errors="replace") for char in odd})
    return url if len(url) <= MAX_ADDRESS else None


def host_of(url: str) -> str:
    """Return the host name of an address, in lower case."""
    return (urlsplit(url).hostname or "").removesuffix(".")


def same_origin(a: str, b: str) -> bool:
    """Tell whether two addresses have the same scheme, host and port."""
    try:
        return request_url(a).origin() == request_url(b).origin()
    except ValueError:
        return False


def is_same_server(old: str, new: str) -> bool:
    """Tell whether two addresses have the same origin, or the new one only adds TLS."""
    return same_origin(old, new) or same_origin(old.replace("http:", "https:", 1), new)


def origin_of(url: str) -> str:
    """Return an address without all that could be a secret: its scheme, host and port."""
    return str(request_url(url).origin())


def without_secrets(url: str) -> str:
    """Return an address without its credentials, query string and fragment."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, "", ""))


def is_private(ip: str) -> bool:
    """Tell whether an IP address is out of the internet's reach. Raises ValueError for a name."""
    address = ip_address(ip)
    if address in _NAT64:
        address = IPv4Address(address.packed[-4:])
    return not address.is_global or address.is_multicast


def is_local(host: str) -> bool:
    """Tell whether a host is in the home network, as far as its spelling shows."""
    try:
        return is_private(host)
    except ValueError:
        return "." not in host or f".{host}".endswith(_LOCAL_SUFFIXES)


def _likely_scheme(host: str) -> str:
    """Devices at home seldom have a certificate, and public sites nearly always do."""
    return "http" if is_local(host) else "https"
