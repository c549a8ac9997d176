"""A Home Assistant under measurement."""

from dataclasses import astuple, dataclass
from pathlib import Path

import psutil

from ..harness import HomeAssistant
from ..paths import INTEGRATION, PROBE


@dataclass(frozen=True)
class Reading:
    """A process's totals, or the difference of two such. Seconds and bytes."""

    cpu: float
    recorder_cpu: float
    announced: int
    resident: int
    written: int

    def __sub__(self, other: Reading) -> Reading:
        return Reading(*(a - b for a, b in zip(astuple(self), astuple(other), strict=True)))


class Subject(HomeAssistant):
    """All subjects have the same configuration; they differ in what is then added to them."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, yaml="probe:\n", components=(INTEGRATION, PROBE))

    def read(self) -> Reading:
        """Return the totals since the process started."""
        process = psutil.Process(self.process.pid)
        memory = process.memory_info()
        return Reading(
            **self.client.command("probe/read"),
            # Pages of files come and go as the kernel pleases, so they do not count.
            resident=memory.rss - memory.shared,
            written=process.io_counters().write_chars,
        )

    def stored(self) -> dict[str, tuple[int, int]]:
        """Return the time and size of each of Feedwatch's storage files."""
        stats = {path.name: path.stat() for path in self.storage.glob("feedwatch.*")}
        return {name: (stat.st_mtime_ns, stat.st_size) for name, stat in stats.items()}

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
