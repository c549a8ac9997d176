"""Measure Feedwatch in a real Home Assistant, and print Markdown tables."""

import argparse
import signal
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ..report import progress
from . import compare, floor, library, neighbours, opml, podcast, scale, writes
from .feeds import RollingFeed, from_folder
from .generate import news

FEEDS = 40
PARTS = ("compare", "scale", "writes", "library", "neighbours", "podcast", "import")
# A piece of `compare`, which runs only when it is asked for.
POLLS = "polls"


def main() -> None:
    """Run the chosen parts."""
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="compare on these RSS and Atom files")
    parser.add_argument("--only", choices=(*PARTS, POLLS))
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    parser.add_argument("--small", action="store_true", help="smaller sizes, to try a part")
    arguments = parser.parse_args()
    if arguments.folder:
        feeds = from_folder(arguments.folder, FEEDS) if arguments.folder.is_dir() else []
    else:
        feeds = [RollingFeed(news(number)) for number in range(FEEDS)]
    if len(feeds) < 2:
        parser.error(f"{arguments.folder} must hold at least two well-formed feeds with items")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    parts = _parts(feeds, arguments.rounds, small=arguments.small)
    for name in [arguments.only] if arguments.only else PARTS:
        started = time.monotonic()
        with TemporaryDirectory(prefix="benchmark-") as scratch:
            parts[name](Path(scratch))
        progress(f"{name} took {(time.monotonic() - started) / 60:.1f} min")


def _parts(
    feeds: list[RollingFeed], rounds: int, *, small: bool
) -> dict[str, Callable[[Path], None]]:
    def size(full: int) -> int:
        return full // 10 if small else full

    sizes = (scale.POLLED, 100) if small else scale.SIZES
    return {
        "compare": lambda folder: compare.compare(
            folder, feeds, rounds, size(compare.AFTER_RESTART)
        ),
        POLLS: lambda folder: floor.polls_alone(folder, feeds, rounds),
        "scale": lambda folder: scale.scale(folder, rounds, sizes),
        "writes": writes.writes,
        "library": lambda folder: library.library(folder, size(library.FEEDS)),
        "neighbours": lambda folder: neighbours.neighbours(folder, rounds),
        "podcast": lambda folder: podcast.large_podcast(folder, size(podcast.POLLS)),
        "import": lambda folder: opml.import_opml(folder, size(opml.FEEDS)),
    }


if __name__ == "__main__":
    main()
