"""Why a server did not give what was asked for."""

import re
from contextlib import suppress
from http import HTTPStatus

import aiohttp

from ..address import host_of
from ..errors import FeedError, RateLimitedError

_REASONS = {401: "unauthorized", 403: "forbidden", 404: "not_found", 410: "gone"}
_MAY_ASK_TO_WAIT = _MAY_CHECK_FOR_BOTS = {403, 503}
# Cloudflare and Amazon mark their checks with these.
_BOT_CHECK_HEADERS = ("cf-mitigated", "x-amzn-waf-action")
_START = 2**15
_BOT_CHECK = re.compile(
    r"<title>\s*(?:just a moment|attention required|are you a (?:ro)?bot|robot check|captcha"
    r"|security check|human verification|pardon our interruption|ddos-guard)"
    r"|checking (?:your browser|if the site connection)|enable javascript and cookies to continue"
    r"|(?:verify|verifying|confirm|prove|sure)(?: that)? you(?: are|.{1,6}re)"
    r" (?:(?:a )?human|not a (?:ro)?bot)"
    r"|captcha-delivery\.com|px-captcha|_Incapsula_Resource",
    re.IGNORECASE,
)


async def check_status(response: aiohttp.ClientResponse, url: str, retry_after: str | None) -> None:
    """Raise FeedError unless the answer is the document."""
    status = response.status
    if status == HTTPStatus.TOO_MANY_REQUESTS or (status in _MAY_ASK_TO_WAIT and retry_after):
        raise RateLimitedError(status=status, host=host_of(url), retry_after=retry_after)
    if any(name in response.headers for name in _BOT_CHECK_HEADERS) or (
        status in _MAY_CHECK_FOR_BOTS and is_bot_check(await _start_of(response))
    ):
        raise FeedError("bot_wall")
    if status in _REASONS:
        raise FeedError(_REASONS[status])
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        raise FeedError("http_error", status=status)


def is_bot_check(markup: str) -> bool:
    """Tell whether a short page is one that asks a visitor to prove to be a person."""
    return _BOT_CHECK.search(markup) is not None


async def _start_of(response: aiohttp.ClientResponse) -> str:
    """The status stands even if the text of a refusal cannot be read."""
    with suppress(aiohttp.ClientError, aiohttp.http.HttpProcessingError, TimeoutError):
        return (await response.content.read(_START)).decode(errors="replace")
    return ""
