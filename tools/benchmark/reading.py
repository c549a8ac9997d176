"""Reading whole documents, beside feedparser. As a script, it uses the Feedwatch on its path."""

import json
import os
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import feedparser

from custom_components.feedwatch.source import document
from custom_components.feedwatch.source.errors import FeedError

from ..paths import ROOT
from ..report import secs
from .bench import Bench
from .figures import Figure


def first_reading(bench: Bench) -> list[Figure]:
    """The CPU of reading each document once, in a process that imports the chosen version."""
    documents = bench.documents[:: 10 if bench.small else 1]
    # Each folder has a package `custom_components`, and the first one wins.
    path = os.pathsep.join(map(str, (bench.integration.parents[1], ROOT)))
    output = subprocess.check_output(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((documents, bench.rounds)),
        env=os.environ | {"PYTHONPATH": path},
    )
    ours, theirs, module = json.loads(output)
    if not module.startswith(str(bench.integration)):
        raise RuntimeError(f"{module} was measured, not {bench.integration}")
    size = sum(map(len, documents)) / 1e6
    what = f"CPU of a first reading of {len(documents)} documents, {size:.1f} MB"
    return [Figure(what, ours, secs, "`feedparser.parse`", theirs)]


def _cpu(read: Callable[[bytes], object], documents: list[bytes]) -> float:
    started = time.process_time()
    for body in documents:
        read(body)
    return time.process_time() - started


def _main() -> None:
    given, rounds = pickle.load(sys.stdin.buffer)
    ours = partial(document.read_document, content_type="text/xml", url="https://example.org/")
    documents = []
    for body in given:
        with suppress(FeedError):
            ours(body)
            documents.append(body)
    samples = [[_cpu(read, documents) for read in (ours, feedparser.parse)] for _ in range(rounds)]
    print(json.dumps([*map(statistics.median, zip(*samples, strict=True)), document.__file__]))


if __name__ == "__main__":
    _main()
