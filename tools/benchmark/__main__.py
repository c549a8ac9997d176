"""Measure Feedwatch in a real Home Assistant, and print Markdown tables."""

import argparse
import compileall
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import last_release
from ..paths import INTEGRATION
from ..report import progress
from ..side_by_side import run_side_by_side
from .aged import aged
from .bench import Bench
from .compare import floor_alone, polls, restart
from .feeds import RollingFeed, from_folder
from .filters import filters
from .generate import news
from .large import large
from .library import library
from .opml import import_opml
from .podcast import large_podcast
from .scale import scale
from .writes import writes

FEEDS = 40
PARTS = {
    "polls": polls,
    "floor": floor_alone,
    "restart": restart,
    "aged": aged,
    "writes": writes,
    "podcast": large_podcast,
    "import": import_opml,
    "scale": scale,
    "library": library,
    "filters": filters,
    "large": large,
}
COMPARE = ("polls", "restart")
# A whole run. The parts of a group run side by side; those that go by the clock, alone.
GROUPS = (
    COMPARE,
    ("aged", "writes", "podcast", "import"),
    ("scale", "filters"),
    ("library",),
    ("large",),
)
# These fill today's database.
NOT_FOR_LAST_RELEASE = {"aged", "writes", "scale", "library"}


def main() -> None:
    """Run the chosen parts."""
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="compare on these RSS and Atom files")
    parser.add_argument("--only", choices=("compare", *PARTS), help="compare is polls and restart")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    parser.add_argument("--small", action="store_true", help="smaller sizes, to try a part")
    parser.add_argument("--last-release", action="store_true", help="measure that instead")
    parser.add_argument("--profile", type=Path, metavar="FOLDER", help="write profiles there")
    arguments = parser.parse_args()
    if arguments.folder:
        feeds = from_folder(arguments.folder, FEEDS) if arguments.folder.is_dir() else []
    else:
        feeds = [RollingFeed(news(number)) for number in range(FEEDS)]
    if len(feeds) < 2:
        parser.error(f"{arguments.folder} must hold at least two well-formed feeds with items")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.last_release and not last_release.is_there():
        parser.error(f"this clone lacks the last release, {last_release.COMMIT}")
    left_out = NOT_FOR_LAST_RELEASE if arguments.last_release else set()
    if arguments.only in left_out:
        parser.error(f"{arguments.only} needs a database, which the last release does not have")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if arguments.only in PARTS:
        _run(arguments, feeds)
        return
    failed = []
    for group in [COMPARE] if arguments.only else GROUPS:
        parts = [part for part in group if part not in left_out]
        failed += run_side_by_side("tools.benchmark", parts, sys.argv[1:])
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


def _run(arguments: argparse.Namespace, feeds: list[RollingFeed]) -> None:
    part, started = arguments.only, time.monotonic()
    if profiles := arguments.profile and arguments.profile.resolve():
        profiles.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="benchmark-") as scratch:
        folder = Path(scratch)
        code = last_release.unpack(folder / "release") if arguments.last_release else INTEGRATION
        compileall.compile_dir(code, quiet=1)  # Or compiling would count as its CPU and memory.
        PARTS[part](Bench(part, folder, code, feeds, arguments.rounds, arguments.small, profiles))
    progress(f"{part} took {(time.monotonic() - started) / 60:.1f} min")


if __name__ == "__main__":
    main()
