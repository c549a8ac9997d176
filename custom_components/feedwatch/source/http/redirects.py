"""Where a server may send us or a speaker: a public one never into the user's own network."""

from collections.abc import Awaitable, Callable, Sequence
from ipaddress import ip_address

from ..address import host_of, is_private, request_url
from ..errors import FeedError

type Resolve = Callable[[str], Awaitable[list[str]]]


async def check_redirect(visited: Sequence[str], target: str, resolve: Resolve) -> None:
    """Raise `private_redirect` if `target` is private and a public host led to it."""
    host = host_of(target)
    others = {host_of(url) for url in visited} - {host}
    if not others:
        return
    addresses = await _addresses(host, resolve)
    if not addresses:
        raise FeedError("unknown_host")
    if not any(map(is_private, addresses)):
        return
    for other in others:
        if not await _is_at_home(other, resolve):
            raise FeedError("private_redirect")


async def may_lead_to(source: str, target: str, resolve: Resolve) -> bool:
    """Tell whether a feed at `source` may send another device to `target`.

    A name that is unknown here may be known to that device, so only a feed at home may give one.
    """
    try:
        await check_redirect([source], str(request_url(target)), resolve)
    except ValueError:
        return False
    except FeedError:
        return await _is_at_home(host_of(source), resolve)
    return True


async def _is_at_home(host: str, resolve: Resolve) -> bool:
    """One private address among public ones proves nothing: anyone can publish that."""
    addresses = await _addresses(host, resolve)
    return bool(addresses) and all(map(is_private, addresses))


async def _addresses(host: str, resolve: Resolve) -> list[str]:
    try:
        return [str(ip_address(host))]
    except ValueError:
        pass
    try:
        return await resolve(host)
    except OSError:
        return []
