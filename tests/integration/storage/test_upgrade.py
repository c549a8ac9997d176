"""Better reading repeats nothing: feeds that release 1.0 has stored are read again in full."""

import re
import shutil
from pathlib import Path

import pytest

from . import release_1_0

SAMPLE = Path(__file__).parent / "version-1-feeds"
CAPTURED = Path(__file__).parents[4] / "shared" / "feeds"
INSIDE_AN_ITEM = re.compile(rb'(?=</(?:\w+:)?(?:item|entry)>)|(?<!\\)(?="id"\s*:)')


def captured_feeds():
    """All but the cut-off JSON, whose polls fail."""
    paths = (path for path in CAPTURED.iterdir() if path.suffix not in (".tsv", ".md"))
    return sorted(path for path in paths if not path.name.endswith("_truncated.json"))


def reported_cases():
    """The later answer of each case, by its name."""
    paths = (CAPTURED.parent / "cases").glob("*/poll-2.*")
    return {path.parent.name: path.read_bytes() for path in paths}


@pytest.fixture(scope="module", params=["own", "captured"])
def stored(request, tmp_path_factory):
    """Feeds' files, and a folder with what that release has stored of them."""
    if request.param == "own":
        return sorted((SAMPLE / "feeds").iterdir()), SAMPLE / "stored"
    if not (CAPTURED.exists() and release_1_0.archive()):
        pytest.skip("no captured feeds, or no history")
    cases = tmp_path_factory.mktemp("cases")
    for name, body in reported_cases().items():
        (cases / name).write_bytes(body)
    paths = [*captured_feeds(), *sorted(cases.iterdir())]
    release_1_0.store(folder := tmp_path_factory.mktemp("stored"), paths)
    return paths, folder


def with_spaces(body, count):
    for encoding in ("utf-16-le", "utf-16-be"):
        if body.startswith("\ufeff".encode(encoding)):
            return with_spaces(body.decode(encoding).encode(), count).decode().encode(encoding)
    return INSIDE_AN_ITEM.sub(b" " * count, body)


async def test_no_item_is_announced_or_updated(stored, empty_home, internet, monkeypatch):
    home, (paths, folder) = empty_home, stored
    sites = release_1_0.serve(internet, monkeypatch, paths)
    await home.stop()
    shutil.copytree(folder, home.folder / ".storage", dirs_exist_ok=True)
    home.clock.jump(60)
    await home.start()
    assert len(home.names) > 0.9 * len(paths)
    for count in (1, 2):
        for path, site in sites.items():
            site.answer(200, with_spaces(path.read_bytes(), count), "application/xml")
        await home.clock.wait(3700)
        # A feed that turns out to hold alerts is then asked more often.
        assert min(len(sites[path].requests) for path in paths if path.name in home.names) == count
        told = home.events["new_item"] + home.events["item_updated"]
        assert [(item["feed_name"], item["title"]) for item in told] == []
    assert (home.state("sensor.feedwatch_failing_feeds"), home.repairs) == ("0", {})
    assert (await home.call("get_items", unread_only=True))["items"] == []
    newest = (await home.call("get_items", include_content=True))["items"]
    assert any(len(item["content"]) > 500 for item in newest)
