"""Measure Feedwatch in a real Home Assistant, and print Markdown tables."""

import argparse
import compileall
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import releases
from ..paths import INTEGRATION
from ..report import progress
from .aged import written_a_day
from .bench import Bench
from .compare import polls, restart
from .deliveries import deliveries
from .feeds import well_formed, xml_documents
from .figures import Figure, print_figures
from .generate import news
from .household import household
from .latency import latency
from .library import database_size, searches
from .opml import import_opml
from .podcast import large_podcast
from .polls import POLLED
from .reading import first_reading
from .sync import sync

PARTS: dict[str, Callable[[Bench], list[Figure]]] = {
    "polls": polls,
    "restart": restart,
    "reading": first_reading,
    "podcast": large_podcast,
    "import": import_opml,
    "latency": latency,
    "deliveries": deliveries,
    "size": database_size,
    "aged": written_a_day,
    "search": searches,
    "household": household,
    "sync": sync,
}
TABLES = {
    "compare": ("Beside others", ("polls", "restart", "reading")),
    "jobs": ("Large jobs", ("podcast", "import", "latency", "deliveries")),
    "library": ("A large library", ("size", "aged", "search", "household", "sync")),
}
# These run alone. The others measure CPU or bytes, and mostly wait, so they run at the same time.
BY_THE_CLOCK = {"import", "latency", "search", "household", "sync"}
# Earlier releases lack these features.
CHECKOUT_ONLY = {"household", "sync"}


def main() -> None:
    """Print the chosen tables. A part that fails stops no other."""
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="use these RSS and Atom files")
    parser.add_argument("--only", nargs="+", choices=(*TABLES, *PARTS), help="tables or parts")
    parser.add_argument("--beside", metavar="COMMIT", help="also measure this commit or release")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    parser.add_argument("--small", action="store_true", help="smaller sizes, to try a part")
    parser.add_argument("--profile", type=Path, metavar="FOLDER", help="write profiles there")
    arguments = parser.parse_args()
    failed, chosen = [], set(arguments.only or TABLES)
    with TemporaryDirectory(prefix="benchmark-") as scratch:
        try:
            benches = _benches(arguments, Path(scratch))
        except (OSError, ValueError, releases.MissingReleaseError) as error:
            parser.error(str(error))
        for name, (title, all_parts) in TABLES.items():
            if parts := [part for part in all_parts if chosen & {name, part}]:
                failed += _print_table(title, parts, benches, arguments.beside)
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


def _benches(arguments: argparse.Namespace, folder: Path) -> list[Bench]:
    """One for the checkout, and one for the version beside it, if any."""
    if arguments.folder:
        documents = xml_documents(arguments.folder)
    else:
        documents = [news(number) for number in range(POLLED)]
    if not (feeds := well_formed(documents)):
        raise ValueError(f"{arguments.folder} must hold a well-formed feed with items")
    if (rounds := arguments.rounds) < 1:
        raise ValueError("--rounds must be at least 1")
    if profiles := arguments.profile and arguments.profile.resolve():
        profiles.mkdir(parents=True, exist_ok=True)
    benches = [
        Bench("", folder / "new", INTEGRATION, feeds, documents, rounds, arguments.small, profiles)
    ]
    if arguments.beside:
        code = releases.unpack(arguments.beside, folder)
        benches.append(replace(benches[0], folder=folder / "old", integration=code, profiles=None))
    for bench in benches:
        compileall.compile_dir(bench.integration, quiet=1)  # Or compiling would be measured.
    return benches


def _print_table(
    title: str, parts: list[str], benches: list[Bench], beside: str | None
) -> list[str]:
    """Run the parts on each version, and return those that failed."""
    jobs = [
        (part, side)
        for part in parts
        for side in range(1 if part in CHECKOUT_ONLY else len(benches))
    ]
    runs: dict[tuple[str, int], Future[list[Figure]]] = {}
    for alone in (False, True):
        with ThreadPoolExecutor(1 if alone else len(jobs)) as pool:
            for part, side in jobs:
                if (part in BY_THE_CLOCK) == alone:
                    runs[part, side] = pool.submit(_run, part, benches[side])
    failed, figures = [], [list[Figure](), list[Figure]()]
    for part, side in jobs:
        if error := runs[part, side].exception():
            traceback.print_exception(error)
            failed.append(f"{part} of {beside}" if side else part)
        else:
            figures[side] += runs[part, side].result()
    print_figures(title, figures[0], beside, {figure.what: figure for figure in figures[1]})
    return failed


def _run(part: str, bench: Bench) -> list[Figure]:
    started = time.monotonic()
    figures = PARTS[part](replace(bench, part=part, folder=bench.folder / part))
    progress(f"{part} took {(time.monotonic() - started) / 60:.1f} min")
    return figures


if __name__ == "__main__":
    main()
