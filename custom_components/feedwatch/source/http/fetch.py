"""One conditional request for a document, within limits of time and size."""

import asyncio
import re
import zlib
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from gzip import GzipFile
from http import HTTPStatus
from io import BytesIO
from urllib.parse import urljoin

import aiohttp
from aiohttp import hdrs
from multidict import CIMultiDict
from yarl import URL

from ...core.digest import digest
from ..address import request_url, same_origin
from ..errors import FeedError
from .redirects import Resolve, check_redirect
from .refusals import check_status

SILENCE_SECONDS: float = 30
TOTAL_SECONDS: float = 120
MAX_REDIRECTS = 10
MAX_MIB = 32
MAX_PAGE_MIB = 8

_CHUNK = 256 * 1024
_LARGE = 2**20
_ACCEPT = (
    "application/atom+xml, application/rss+xml, application/feed+json, application/rdf+xml, "
    "application/xml;q=0.9, text/xml;q=0.9, application/json;q=0.8, */*;q=0.5"
)
_ACCEPT_PAGE = "text/html, application/xhtml+xml, */*;q=0.5"
_PERMANENT = {301, 308}
_REDIRECTS = {302, 303, 307, *_PERMANENT}
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# aiohttp writes headers as UTF-8, so other bytes, which it reads as surrogates, cannot be sent.
_UNSENDABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")
_FRAMING_HEADERS = {"connection", "content-length", "expect", "transfer-encoding", "upgrade"}
# The first that fits names the failure.
_FAILURES = (
    (aiohttp.ClientSSLError, "tls_error"),
    (aiohttp.ClientConnectorDNSError, "unknown_host"),
    (aiohttp.InvalidURL, "invalid_url"),
    (aiohttp.ServerDisconnectedError, "bad_answer"),
    ((aiohttp.ClientConnectionError, OSError), "cannot_connect"),
    # Home Assistant's session parses `Location` before we see the answer.
    (ValueError, "bad_redirect"),
)


type Hop = Callable[[str], Awaitable[None]]
"""Is told the address that a redirect leads to. It may wait, or raise FeedError."""


async def _at_once(_url: str) -> None:
    """Follow every redirect as it comes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """What to ask for.

    `origin` is the address that the user gave, if `url` was found on that page. Credentials
    and headers go to that origin only.
    """

    url: str = field(repr=False)
    user_agent: str
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    verify_ssl: bool = True
    etag: str | None = None
    last_modified: str | None = None
    origin: str | None = field(default=None, repr=False)
    is_page: bool = False
    """Whether a web page is wanted, and not a feed."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A document, or with no `body` the news that it has not changed.

    `moved_to` is where an unbroken chain of permanent redirects led from the first address.
    """

    url: str = field(repr=False)
    moved_to: str | None = field(repr=False)
    body: bytes | None = field(repr=False)
    digest: int
    content_type: str
    etag: str | None
    last_modified: str | None
    links: tuple[Mapping[str, str], ...] = field(default=(), repr=False)
    """The `Link` header, as the attributes of `link` elements."""


async def fetch(
    session: aiohttp.ClientSession, request: Request, resolve: Resolve, hop: Hop = _at_once
) -> Answer:
    """Ask for a document and follow redirects. Every failure is a FeedError."""

    async def untimed_hop(url: str) -> None:
        """The time that we choose to wait is not the server's."""
        clock = asyncio.get_running_loop().time
        left = (limit.when() or 0) - clock()
        limit.reschedule(None)
        await hop(url)
        limit.reschedule(clock() + left)

    try:
        async with asyncio.timeout(TOTAL_SECONDS) as limit:
            return await _follow(session, request, resolve, untimed_hop)
    except TimeoutError:
        failure = FeedError("timeout", silence=SILENCE_SECONDS, total=TOTAL_SECONDS)
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError) as error:
        failure = FeedError(_reason(error))
    # aiohttp's errors quote the address and the headers, so none is kept as a cause.
    raise failure from None


def check_headers(headers: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    """Return a user's headers as pairs of text, or raise `invalid_header`."""
    pairs = []
    for key, value in headers.items():
        name, text = str(key).strip(), str(value).strip()
        if (
            not isinstance(value, str | int | float)
            or not _HEADER_NAME.fullmatch(name)
            or name.lower() in _FRAMING_HEADERS
            or _UNSENDABLE.search(text)
        ):
            raise FeedError("invalid_header")
        pairs.append((name, text))
    return tuple(pairs)


def retry_after_seconds(value: str | None, now: float) -> float | None:
    """Return how long a `Retry-After` header asks to wait, or None if it does not say."""
    value = (value or "").strip()
    if re.fullmatch(r"[0-9]{1,300}(\.[0-9]+)?", value):
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except ValueError, OverflowError:
        return None
    return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now)


async def _follow(
    session: aiohttp.ClientSession, request: Request, resolve: Resolve, hop: Hop
) -> Answer:
    try:
        url = request_url(request.url)
        origin = request_url(request.origin) if request.origin else url
    except ValueError:
        raise FeedError("invalid_url") from None
    moved_to, permanent, first, visited = None, True, url, [str(origin)]
    # Some servers redirect until they get their cookie back. It lasts for this one fetch.
    cookies: aiohttp.CookieJar | None = None
    for redirects in range(MAX_REDIRECTS + 1):
        await check_redirect(visited, str(url), resolve)
        if redirects:
            await hop(str(url))
        visited.append(str(url))
        trusted = url == origin or same_origin(str(origin), str(url))
        headers = _headers(request, trusted=trusted)
        if cookies and (found := cookies.filter_cookies(url)):
            sent = (f"{name}={cookie.value}" for name, cookie in found.items())
            headers[hdrs.COOKIE] = "; ".join((*headers.getall(hdrs.COOKIE, ()), *sent))
        async with session.get(
            url,
            headers=headers,
            middlewares=_digest_login(request) if trusted else None,
            allow_redirects=False,
            ssl=request.verify_ssl,
            timeout=aiohttp.ClientTimeout(connect=SILENCE_SECONDS, sock_read=SILENCE_SECONDS),
        ) as response:
            if response.status not in _REDIRECTS:
                return await _answer(
                    response, request, str(url), None if url == first else moved_to
                )
            cookies = cookies or aiohttp.CookieJar(unsafe=True, quote_cookie=False)
            cookies.update_cookies_from_headers(response.headers.getall(hdrs.SET_COOKIE, ()), url)
            url = _location(response, str(url))
        if permanent := permanent and response.status in _PERMANENT:
            moved_to = str(url)
    raise FeedError("too_many_redirects", limit=MAX_REDIRECTS)


def _headers(request: Request, *, trusted: bool) -> CIMultiDict[str]:
    own: dict[str, str | None] = {
        hdrs.USER_AGENT: request.user_agent,
        hdrs.ACCEPT: _ACCEPT_PAGE if request.is_page else _ACCEPT,
        hdrs.IF_NONE_MATCH: request.etag,
        hdrs.IF_MODIFIED_SINCE: request.last_modified,
    }
    if trusted and (request.username or request.password):
        login = f"{request.username or ''}:{request.password or ''}".encode(errors="replace")
        own[hdrs.AUTHORIZATION] = f"Basic {b64encode(login).decode()}"
    headers = CIMultiDict(check_headers({name: value for name, value in own.items() if value}))
    if trusted:
        headers.update(check_headers(dict(request.headers)))
    return headers


def _digest_login(request: Request) -> tuple[aiohttp.DigestAuthMiddleware] | None:
    """Answer a server that asks for Digest in place of Basic. Its names can hold no colon.

    This takes the place of the session's guard on redirects, which `check_redirect` includes.
    """
    if not request.username or ":" in request.username:
        return None
    return (aiohttp.DigestAuthMiddleware(request.username, request.password or ""),)


def _location(response: aiohttp.ClientResponse, url: str) -> URL:
    if location := response.headers.get(hdrs.LOCATION):
        with suppress(ValueError):
            return request_url(urljoin(url, location))
    raise FeedError("bad_redirect")


async def _answer(
    response: aiohttp.ClientResponse, request: Request, url: str, moved_to: str | None
) -> Answer:
    if response.status == HTTPStatus.NOT_MODIFIED and (request.etag or request.last_modified):
        # A 304 may repeat only one validator, and the two must stay a pair from one answer.
        return Answer(url, moved_to, None, 0, "", request.etag, request.last_modified)
    await check_status(response, url, _header(response, hdrs.RETRY_AFTER))
    too_large = ("page_too_large", MAX_PAGE_MIB) if request.is_page else ("too_large", MAX_MIB)
    body = await _read(response, *too_large)
    if response.headers.get(hdrs.CONTENT_ENCODING, "").lower() == "x-gzip":
        body = await asyncio.to_thread(_unzip, body)
    body_digest = await asyncio.to_thread(digest, body) if len(body) > _LARGE else digest(body)
    return Answer(
        url,
        moved_to,
        body,
        body_digest,
        _header(response, hdrs.CONTENT_TYPE) or "",
        _header(response, hdrs.ETAG),
        _header(response, hdrs.LAST_MODIFIED),
        _links(response),
    )


def _links(response: aiohttp.ClientResponse) -> tuple[dict[str, str], ...]:
    try:
        links = response.links.values()
    except ValueError:
        return ()
    return tuple(
        {name.lower(): str(value) for name, value in link.items()} | {"href": str(link["url"])}
        for link in links
    )


async def _read(response: aiohttp.ClientResponse, reason: str, max_mib: int) -> bytes:
    """Read the body while counting, since aiohttp decompresses without limit."""
    limit = max_mib * 2**20
    if (response.content_length or 0) > limit:
        raise FeedError(reason, limit=max_mib)
    # Closing frees the buffer, which the traceback of an error would keep.
    with BytesIO() as body:
        async for chunk in response.content.iter_chunked(_CHUNK):
            if body.tell() + len(chunk) > limit:
                raise FeedError(reason, limit=max_mib)
            body.write(chunk)
            if body.tell() > _CHUNK:
                # Data that has arrived is decompressed without ever waiting for the socket.
                await asyncio.sleep(0)
        return body.getvalue()


def _unzip(body: bytes) -> bytes:
    """Unpack `x-gzip`, a name that aiohttp does not know."""
    try:
        plain = GzipFile(fileobj=BytesIO(body)).read(MAX_MIB * 2**20 + 1)
    except EOFError, OSError, zlib.error:
        raise FeedError("bad_answer") from None
    if len(plain) > MAX_MIB * 2**20:
        raise FeedError("too_large", limit=MAX_MIB)
    return plain


def _header(response: aiohttp.ClientResponse, name: str) -> str | None:
    """Return a header, unless it could not be stored and sent back unchanged."""
    value = response.headers.get(name, "").strip(" \t")
    return value if value and not _UNSENDABLE.search(value) else None


def _reason(error: Exception) -> str:
    # Home Assistant's session has a guard of its own, which this package cannot import.
    if type(error).__name__ == "SSRFRedirectError":
        return "private_redirect"
    return next((reason for kind, reason in _FAILURES if isinstance(error, kind)), "bad_answer")
