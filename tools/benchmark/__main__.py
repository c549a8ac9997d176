"""Measure Feedwatch in a real Home Assistant, and print Markdown tables."""

import argparse
import signal
from pathlib import Path
from tempfile import TemporaryDirectory

from .compare import compare
from .feeds import RollingFeed, from_folder
from .generate import news
from .opml import import_opml
from .podcast import large_podcast
from .scale import scale

FEEDS = 40
PARTS = ("compare", "scale", "podcast", "import")


def main() -> None:
    """Run the chosen parts."""
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="compare on these RSS and Atom files")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    arguments = parser.parse_args()
    parts = [arguments.only] if arguments.only else PARTS
    if arguments.folder:
        feeds = from_folder(arguments.folder, FEEDS) if arguments.folder.is_dir() else []
    else:
        feeds = [RollingFeed(news(number)) for number in range(FEEDS)]
    if len(feeds) < 2:
        parser.error(f"{arguments.folder} must hold at least two well-formed feeds with items")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory() as scratch:
        if "compare" in parts:
            compare(Path(scratch), feeds, arguments.rounds)
        if "scale" in parts:
            scale(Path(scratch), arguments.rounds)
        if "podcast" in parts:
            large_podcast(Path(scratch))
        if "import" in parts:
            import_opml(Path(scratch))


if __name__ == "__main__":
    main()
