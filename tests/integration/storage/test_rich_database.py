"""All that release 1.1 answered about a home is so after the upgrade, and nothing comes again."""

import json
import shutil
import time

import pytest

from . import release_1_0, rich_1_1
from .release_1_1 import COMMIT


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    if not release_1_0.archive(COMMIT):
        pytest.skip("no history")
    folder = tmp_path_factory.mktemp("stored")
    release_1_0.store(folder, [], COMMIT, rich_1_1.__file__)
    return folder


def assert_same(new, old, where=()):
    """A new answer may have more keys than the old one."""
    if isinstance(old, dict):
        for key in old:
            assert_same(new[key], old[key], (*where, key))
    elif isinstance(old, list):
        for place, pair in enumerate(zip(new, old, strict=True)):
            assert_same(*pair, (*where, place))
    else:
        assert new == old, where


async def test_it_opens_whole(stored, empty_home, internet, monkeypatch):
    home, told = empty_home, json.loads((stored / "told.json").read_text())
    sites = rich_1_1.make_sites(internet, monkeypatch)
    for name, site in sites.items():
        site.items = told["documents"][name]
    await home.stop()
    shutil.copytree(stored / ".storage", home.folder / ".storage", dirs_exist_ok=True)
    home.config["automation"] = [rich_1_1.automation(1)]
    home.clock.jump(told["time"] + 10 - time.time())
    await home.start()

    assert all(told["items"].values())
    assert any(item["played"] for item in told["items"]["all"])
    for user in (None, await home.user(admin=True)):
        for name, found in (await rich_1_1.answers(home, user=user)).items():
            assert_same(found, told["items"][name])
    for kind in ("feeds", "deliveries"):
        assert_same((await home.call(f"get_{kind}"))[kind], told[kind])

    sites["News"].publish("Fresh")
    await home.clock.wait(3700)
    assert sorted(home.titles) == ["Fresh", "Waits in the backlog"]
    waited = ["Waits in the inbox", "Announced", "Due later"]
    assert sorted(home.recorded) == sorted(waited + home.titles)
    assert (home.events["item_updated"], home.repairs) == ([], {})
