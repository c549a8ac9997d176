"""Real pages, which are no part of the project."""

import gzip
import json
from pathlib import Path
from urllib.parse import unquote

import pytest

from .reading import items_of, proposed

FOLDER = Path(__file__).parents[3] / "shared"

pytestmark = pytest.mark.skipif(not (FOLDER / "pages").is_dir(), reason="No captured pages")


def index_of(kind):
    return json.loads((FOLDER / kind / "index.json").read_text())


def body_of(kind, entry):
    return gzip.decompress((FOLDER / kind / f"{entry['name']}.html.gz").read_bytes())


def test_the_first_proposal_has_the_labelled_links():
    missed = []
    for page in index_of("pages"):
        body, url = body_of("pages", page), page["url"]
        items = items_of(body, proposed(body, url), url=url)
        found = {unquote(item.link) for item in items if item.link}
        labelled = set(map(unquote, page["links"]))
        if 2 * len(found & labelled) / (len(found) + len(labelled)) < 0.9:
            missed.append(page["name"])
    assert len(missed) <= 2, missed
