"""Where a server may send us: a public one never into the user's own network."""

from collections.abc import Awaitable, Callable, Sequence
from ipaddress import ip_address

from ..address import host_of, is_private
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
        # One private address among public ones proves nothing: anyone can publish that.
        addresses = await _addresses(other, resolve)
        if not addresses or not all(map(is_private, addresses)):
            raise FeedError("private_redirect")


async def _addresses(host: str, resolve: Resolve) -> list[str]:
    try:
        return [str(ip_address(host))]
    except ValueError:
        pass
    try:
        return await resolve(host)
    except OSError:
        return []
