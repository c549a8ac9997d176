"""Real pages and articles, which are no part of the project."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import fmean, harmonic_mean
from urllib.parse import unquote

import pytest

from custom_components.feedwatch.source.html.article import read_article
from custom_components.feedwatch.source.html.plain import plain_text

from .reading import items_of, parsed, proposed

FOLDER = Path(__file__).parents[3] / "shared"

pytestmark = pytest.mark.skipif(not (FOLDER / "pages").is_dir(), reason="No captured pages")


def index_of(kind):
    return json.loads((FOLDER / kind / "index.json").read_text())


def body_of(kind, entry):
    return gzip.decompress((FOLDER / kind / f"{entry['name']}.html.gz").read_bytes())


def runs_of_four_words(text):
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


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


def test_articles_have_their_authors_texts():
    precisions, recalls = [], []
    for article in index_of("articles")["articles"]:
        page = parsed(body_of("articles", article), article["url"])
        found = runs_of_four_words(plain_text(read_article(page, article["url"], at_least=0)))
        labelled = runs_of_four_words(article["text"])
        precisions.append((found & labelled).total() / found.total())
        recalls.append((found & labelled).total() / labelled.total())
    assert harmonic_mean([fmean(precisions), fmean(recalls)]) >= 0.95
