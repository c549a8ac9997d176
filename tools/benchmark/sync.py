"""A reader app that syncs a large library, with the calls that NetNewsWire makes."""

import time
from itertools import batched
from typing import Any

import httpx

from ..harness import HomeAssistant
from ..report import ms, secs
from .ageing import aged_home
from .bench import Bench
from .figures import Figure
from .latency import delays_while
from .library import FEEDS, MONTH_OF_ITEMS, median_time
from .restarts import SETTLE

UNREAD = 5000
IDS_AT_ONCE, ITEMS_AT_ONCE = 1000, 150
POLLS = 20
STATE = "user/-/state/com.google/"


def sync(bench: Bench) -> list[Figure]:
    """The time of a first sync and of one with nothing new, and what they do to polls."""
    items, unread = bench.size(MONTH_OF_ITEMS), bench.size(UNREAD)
    with (
        aged_home(bench, bench.size(FEEDS), items, unread=unread) as (server, home),
        httpx.Client(base_url=f"{home.subject.url}/api/feedwatch/reader", trust_env=False) as http,
    ):
        subject, app = home.subject, _App(home.subject, http)
        time.sleep(SETTLE)
        with subject.profiled("sync"):
            subject.stall()
            first = median_time(app.sync_anew, bench.rounds)
            if len(app.fetched) != unread:
                raise RuntimeError(f"The app fetched {len(app.fetched)} items, not {unread}")
            again, stall = median_time(app.sync), subject.stall(go_on=False)
        delays = delays_while(app.sync_anew, server, home, bench.size(POLLS))
    return [
        Figure(f"An app's first sync of {unread:,} unread items in {items:,}", first, secs),
        Figure("Its sync with nothing new", again, ms),
        Figure("The longest stall in these syncs", stall, ms),
        Figure("From a server's answer to the run during a sync, worst", max(delays), ms),
    ]


class _App:
    def __init__(self, home: HomeAssistant, http: httpx.Client) -> None:
        self._http, self._synced_at = http, int(time.time())
        self.fetched: set[str] = set()
        made = home.client.command("feedwatch/app_passwords/create", name="Benchmark")
        login = {"Email": made["username"], "Passwd": made["password"]}
        answer = http.post("/accounts/ClientLogin", data=login).raise_for_status()
        token = dict(line.split("=") for line in answer.text.split())["Auth"]
        http.headers["Authorization"] = f"GoogleLogin auth={token}"

    def sync_anew(self) -> None:
        self.fetched.clear()
        self.sync()

    def sync(self) -> None:
        self._get("tag/list")
        self._get("subscription/list")
        wanted = {
            *self._ids(s=f"{STATE}reading-list", ot=self._synced_at),
            *self._ids(s=f"{STATE}reading-list", xt=f"{STATE}read"),
            *self._ids(s=f"{STATE}starred"),
        }
        for ids in batched(sorted(wanted - self.fetched), ITEMS_AT_ONCE, strict=False):
            form = {"i": ids, "output": "json"}
            answer = self._http.post("/reader/api/0/stream/items/contents", data=form)
            if len(answer.raise_for_status().json()["items"]) != len(ids):
                raise RuntimeError("Items are missing from the contents")
            self.fetched.update(ids)

    def _ids(self, **query: str | int) -> list[str]:
        page = self._get("stream/items/ids", n=IDS_AT_ONCE, **query)
        ids = [reference["id"] for reference in page["itemRefs"]]
        if continuation := page.get("continuation"):
            ids += self._ids(**query | {"c": continuation})
        return ids

    def _get(self, call: str, **query: str | int) -> Any:
        answer = self._http.get(f"/reader/api/0/{call}", params=query | {"output": "json"})
        return answer.raise_for_status().json()
