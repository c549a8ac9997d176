"""What each server is owed: a pause between requests, and the waits that it asks for."""

from typing import NamedTuple

SPACING_SECONDS = 5
DEFAULT_HOLD_SECONDS = 60
MAX_HOLD_SECONDS = 86400
# These count the requests to all their host names together.
_SLOW_SITES = {"reddit.com": 60}


def site_of(host: str) -> str:
    """The name under which a host's requests are spaced."""
    domain = ".".join(host.split(".")[-2:])
    return domain if domain in _SLOW_SITES else host


def spacing_seconds(host: str) -> int:
    """The time from one request to the next."""
    return _SLOW_SITES.get(site_of(host), SPACING_SECONDS)


class Hold(NamedTuple):
    """A time in which a host wants no request."""

    since: float
    until: float


class Hosts:
    """The last request to each host name, and the holds."""

    def __init__(self) -> None:
        self.holds: dict[str, Hold] = {}
        self._asked: dict[str, float] = {}

    def asked(self, host: str, at: float) -> None:
        """Note that a request started."""
        site = site_of(host)
        self._asked[site] = max(at, self._asked.get(site, at))

    def hold(self, host: str, now: float, seconds: float | None) -> None:
        """Note a server's wish to be left alone. A shorter one never ends an earlier one."""
        length = DEFAULT_HOLD_SECONDS if seconds is None else min(seconds, MAX_HOLD_SECONDS)
        if now + length > (self.held_until(host, now) or now):
            self.holds[host] = Hold(now, now + length)

    def held_until(self, host: str, now: float) -> float | None:
        """The end of the host's hold, if it has one."""
        hold = self.holds.get(host)
        return hold.until if hold and hold.until > now else None

    def free_at(self, host: str, now: float) -> float:
        """The earliest time, from `now` on, at which the host may be asked."""
        asked = self._asked.get(site_of(host))
        spaced = now if asked is None else asked + spacing_seconds(host)
        return max(now, spaced, self.held_until(host, now) or now)

    def settle(self, now: float) -> None:
        """Forget what is over, and mend what a clock that moved back has left in the future."""
        self._asked = {
            host: min(at, now)
            for host, at in self._asked.items()
            if at + spacing_seconds(host) > now
        }
        self.holds = {
            host: hold if hold.since <= now else Hold(now, now + hold.until - hold.since)
            for host, hold in self.holds.items()
            if hold.until > now
        }
