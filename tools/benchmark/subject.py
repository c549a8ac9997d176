"""A Home Assistant under measurement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import psutil

from ..harness import FeedServer, HomeAssistant, wait_until
from ..paths import PROBE
from ..report import ms, progress
from .feeds import RollingFeed

DATABASE_THREAD = "feedwatch_db_0"
LONG_STALL = 0.1


@dataclass(frozen=True)
class Reading:
    """A process's totals, or the difference of two such. Seconds and bytes."""

    cpu: float
    loop_cpu: float
    announced: int
    resident: int
    written: int
    stored: int
    """The part of `written` that went to Feedwatch's database and its log."""

    def __sub__(self, other: Reading) -> Reading:
        return Reading(*(a - b for a, b in zip(astuple(self), astuple(other), strict=True)))


class Subject(HomeAssistant):
    """All subjects have the same configuration; they differ in what is then added to them."""

    def __init__(self, folder: Path, integration: Path, profile: Path | None = None) -> None:
        """With `profile`, it saves profiles, whose paths begin with that."""
        yaml = f"probe:\n  profile: {bool(profile)}\n"
        super().__init__(folder, yaml=yaml, components=(integration, PROBE))
        self.name = folder.name
        self.path = f"/{self.name}/"
        """Where the server has its feeds."""
        self._profile = profile

    @contextmanager
    def profiled(self, name: str) -> Iterator[None]:
        """Save the profile of a block, if profiles are wanted."""
        if self._profile:
            self.client.command("probe/profile", path="")
        yield
        self.save_profile(name)

    def save_profile(self, name: str) -> None:
        """Save the profile since Feedwatch's set-up or the block began, if profiles are wanted."""
        if self._profile:
            suffix = "" if name == self.name else f"-{name}"
            self.client.command("probe/profile", path=f"{self._profile}{suffix}")

    def read(self) -> Reading:
        """Return the totals since the process started."""
        process = psutil.Process(self.process.pid)
        memory = process.memory_info()
        totals = self.client.command("probe/read")
        return Reading(
            cpu=totals["cpu"],
            loop_cpu=totals["loop_cpu"],
            announced=totals["announced"],
            # Pages of files come and go as the kernel pleases, so they do not count.
            resident=memory.rss - memory.shared,
            written=process.io_counters().write_chars,
            stored=self._written_by(totals["threads"].get(DATABASE_THREAD)),
        )

    def _written_by(self, thread: int | None) -> int:
        if not thread:
            return 0
        counters = Path(f"/proc/{self.process.pid}/task/{thread}/io").read_text().split()
        return int(counters[counters.index("wchar:") + 1])

    def read_merged(self) -> Reading:
        """Return the totals once the database's log is merged, which writes its pages again."""
        self.client.command("probe/merge")
        if not (reading := self.read()).stored:
            raise RuntimeError("The probe does not find the database's thread")
        return reading

    def stall(self, *, go_on: bool = True) -> float:
        """Return the longest stall of the event loop since the last call. Watching takes CPU."""
        longest, own, collecting = self.client.command("probe/stall", go_on=go_on)
        if longest >= LONG_STALL:
            parts = f"the loop's own CPU {ms(own)}, collecting garbage {ms(collecting)}"
            progress(f"a stall of {ms(longest)}: {parts}")
        return float(longest)

    def schedule_file(self) -> tuple[int, int]:
        """Return the time and size of the schedule file."""
        path = self.storage / "feedwatch.schedule"
        return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else (0, 0)

    def database_size(self) -> int:
        """Return the size of the database's file."""
        return (self.storage / "feedwatch.db").stat().st_size

    def add_feeds(
        self, server: FeedServer, path: str, feeds: Sequence[RollingFeed], **settings: Any
    ) -> list[str]:
        """Add feeds that are polled once a day, so that none falls due unasked."""
        return [
            self.client.add_feed(
                server.serve(f"{path}{number}", feed.document, number),
                fetches_per_day=1,
                **settings,
            )
            for number, feed in enumerate(feeds)
        ]

    def wait_for_items(self, before: Reading, count: int) -> None:
        """Wait until exactly `count` items have been announced since a reading."""
        wait_until(lambda: (self.read() - before).announced >= count, f"{count} items", 300)
        if (announced := (self.read() - before).announced) != count:
            raise RuntimeError(f"{announced} items were announced, not {count}")

    def add_to_feedreader(self, url: str) -> None:
        """Add a feed to the built-in integration, through its config flow."""
        flows = "/api/config/config_entries/flow"
        form = self.client.rest("POST", flows, {"handler": "feedreader"})
        result = self.client.rest("POST", f"{flows}/{form['flow_id']}", {"url": url})
        if result["type"] != "create_entry":
            raise RuntimeError(f"feedreader refused {url}: {result}")

    def entities(self, platform: str) -> list[str]:
        """Return the ids of an integration's entities."""
        entries = self.client.command("config/entity_registry/list")
        return [entry["entity_id"] for entry in entries if entry["platform"] == platform]
