"""The user's copies, and automations that were made with release 1.0."""

from hashlib import sha256
from pathlib import Path

import pytest
from homeassistant.util.yaml import load_yaml

from custom_components.feedwatch.flows.blueprints import SHIPPED

from ..household import publish_alert, publish_episode
from .conftest import automate, install

RELEASED = Path(__file__).parent / "release-1.0"
NAMES = sorted(path.stem for path in RELEASED.iterdir())


@pytest.fixture
def folder(home):
    return home.folder / "blueprints" / "automation" / "feedwatch"


def install_released(folder):
    """As release 1.0 did."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in RELEASED.iterdir():
        text = path.read_bytes()
        checksum = sha256(text).hexdigest()[:16]
        stamp = f"# Feedwatch replaces this file only while it is unchanged: {checksum}\n"
        (folder / path.name).write_bytes(stamp.encode() + text)


def is_current(path):
    return path.read_bytes().endswith((SHIPPED / path.name).read_bytes())


async def test_installing_again_spares_what_the_user_changed(home, use, folder):
    changed, deleted = folder / "repost.yaml", folder / "daily_digest.yaml"
    mine = changed.read_text() + "# mine\n"
    changed.write_text(mine)
    deleted.unlink()
    result = await install(home)
    assert result["description_placeholders"] == {"count": "7", "kept": r"repost\.yaml"}
    assert (changed.read_text(), deleted.exists()) == (mine, True)


async def test_a_folder_that_cannot_be_made(home, folder):
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.touch()
    assert (await install(home))["errors"] == {"base": "blueprints_not_written"}


async def test_a_start_replaces_only_untouched_copies(home, folder):
    await home.restart()
    assert not folder.exists()
    install_released(folder)
    (folder / "daily_digest.yaml").unlink()
    with (folder / "repost.yaml").open("a") as file:
        file.write("# mine\n")
    await home.restart()
    assert {path.stem: is_current(path) for path in folder.iterdir()} == {
        name: name != "repost" for name in NAMES if name != "daily_digest"
    }
    files = {path: path.stat().st_ino for path in folder.iterdir()}
    await home.restart()
    assert {path: path.stat().st_ino for path in folder.iterdir()} == files


async def test_a_start_goes_on_if_a_copy_cannot_be_read(home, news, folder, caplog):
    (folder / "repost.yaml").mkdir(parents=True)
    await home.restart()
    assert await home.add(news)
    assert "Cannot update the blueprints" in caplog.text


@pytest.mark.parametrize("how", ["restart", "reload", "install"])
async def test_automations_take_up_the_new_copy(home, news, folder, how):
    await home.add(news)
    install_released(folder)
    await automate(home, "daily_digest", notify_action="test.record", limit=1, time="12:10:00")
    await (install(home) if how == "install" else getattr(home, how)())
    await home.clock.wait(660)
    assert home.recorded == ["• Old 2 (News) https://example.org/Old2\nand 1 more"]


@pytest.mark.parametrize("name", NAMES)
def test_released_inputs_are_still_there_and_new_ones_have_defaults(name):
    old, listed = (load_yaml(f / f"{name}.yaml")["blueprint"]["input"] for f in (RELEASED, SHIPPED))
    new = {k: v for key, one in listed.items() for k, v in one.get("input", {key: one}).items()}
    assert all("default" in new[key] for key in new.keys() - old.keys())
    for key, one in old.items():
        assert new[key]["selector"].keys() == one["selector"].keys()
        assert "default" not in one or new[key]["default"] == one["default"]


@pytest.mark.parametrize("files", ["released", "current"])
@pytest.mark.parametrize("name", NAMES)
async def test_released_inputs_work(home, news, folder, phone, speaker, clock, name, files):
    feeds = {"device_id": await home.add(news)}
    install_released(folder) if files == "released" else await install(home)
    legacy = {"notify_action": "notify.mobile_app_kim_s_phone"}
    inputs = {
        "daily_digest": legacy | {"time": "12:10:00", "title": "Today", "limit": 5},
        "hold_until": legacy | {"hold_from": "11:00:00", "hold_until": "12:10:00"},
        "phone_notification": {"phone": phone.device_id},
        "play_podcast": {
            "speaker": speaker.entity_id,
            "when": [{"trigger": "time", "at": "12:10"}],
        },
        "repost": {
            "post_action": "notify.send_message",
            "post_target": phone.target,
            "text_field": "message",
            "other_data": {"title": "Posted"},
            "spacing": {"minutes": 1},
        },
        "weather_alert": {"tts": "tts.voice", "speaker": speaker.entity_id, "severity": "Minor"},
    }
    await automate(home, name, feeds=feeds, **inputs[name])
    (publish_episode if name == "play_podcast" else publish_alert)(news, "Storm")
    await home.poll()
    await clock.wait(900)
    (result,) = (*phone.messages, *speaker.spoken, *speaker.played)
    assert "Storm" in result
