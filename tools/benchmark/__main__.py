"""Measure Feedwatch in a real Home Assistant, and print Markdown tables."""

import argparse
import compileall
import sys
import time
import traceback
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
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
from .turns import Turns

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
# These take turns. The others measure CPU or bytes, and mostly wait, so they run at the same time.
BY_THE_CLOCK = {"import", "latency", "search", "household", "sync"}
# These are about bytes, which a busy machine does not change.
BYTES = {"size", "aged"}
# Earlier releases lack these features.
CHECKOUT_ONLY = {"household", "sync"}

type Runs = dict[tuple[str, int], Future[list[Figure]]]
"""By part and version, where 0 is the checkout."""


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
    chosen = set(arguments.only or TABLES)
    parts = [part for name, (_, some) in TABLES.items() for part in some if chosen & {name, part}]
    with TemporaryDirectory(prefix="benchmark-") as scratch:
        try:
            benches = _benches(arguments, Path(scratch))
        except (OSError, ValueError, releases.MissingReleaseError) as error:
            parser.error(str(error))
        runs = _run_all(parts, benches)
    for title, some in TABLES.values():
        if figures := _figures(runs, some, 0):
            earlier = {figure.what: figure for figure in _figures(runs, some, 1)}
            print_figures(title, figures, arguments.beside, earlier)
    if failed := sorted({part for (part, _), run in runs.items() if run.exception()}):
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
    home = folder / "checkout"
    benches = [Bench("", home, INTEGRATION, feeds, documents, rounds, arguments.small, profiles)]
    if arguments.beside:
        code = releases.unpack(arguments.beside, folder)
        home = folder / "earlier"
        benches.append(replace(benches[0], folder=home, integration=code, profiles=None))
    for bench in benches:
        compileall.compile_dir(bench.integration, quiet=1)  # Or compiling would be measured.
    return benches


def _run_all(parts: list[str], benches: list[Bench]) -> Runs:
    """Run the parts on each version. Those that take turns begin when only `BYTES` are left."""
    jobs = [
        (part, side)
        for part in sorted(parts, key=BY_THE_CLOCK.__contains__)
        for side in range(1 if part in CHECKOUT_ONLY else len(benches))
    ]
    runs: Runs = {}
    turns = Turns(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        for part, side in jobs:
            bench = replace(benches[side], part=part, folder=benches[side].folder / part)
            if part in BY_THE_CLOCK:
                wait(run for (other, _), run in runs.items() if other not in BY_THE_CLOCK | BYTES)
                bench = replace(bench, turns=turns)
            runs[part, side] = pool.submit(_run, bench)
            runs[part, side].add_done_callback(lambda _: turns.end())
    return runs


def _run(bench: Bench) -> list[Figure]:
    started, name = time.monotonic(), f"{bench.part} of {bench.folder.parent.name}"
    try:
        figures = PARTS[bench.part](bench)
    except Exception:
        progress(f"{name} failed:\n{traceback.format_exc()}")
        raise
    shown = "; ".join(figure.show(figure.value) for figure in figures)
    progress(f"{name} ended after {(time.monotonic() - started) / 60:.1f} min: {shown}")
    return figures


def _figures(runs: Runs, parts: Collection[str], side: int) -> list[Figure]:
    done = (runs[part, side] for part in parts if (part, side) in runs)
    return [figure for run in done if not run.exception() for figure in run.result()]


if __name__ == "__main__":
    main()
