from types import SimpleNamespace

import pytest


@pytest.fixture
async def town(home, internet):
    """Two feeds with old items, and unread ones that came later."""
    paper = internet.site("Paper", "Old tram")
    await home.clock.wait(5)
    radio = internet.site("Radio", "Old ferry")
    ids = [await home.add(site) for site in (paper, radio)]
    for site, titles in ((paper, ("Tram stop", "Bus lane")), (radio, ("Tram strike", "Café"))):
        site.publish(*titles)
        await home.poll()
    return SimpleNamespace(paper=paper, radio=radio, paper_id=ids[0], radio_id=ids[1])


@pytest.fixture
async def trams(home, town):
    return await add_topic(home, "Trams", include=["tram"])


async def add_topic(home, name, **settings):
    return (await home.call("add_topic", name=name, **settings))["device_id"]


def sensors(home, name="trams"):
    return home.state(f"sensor.{name}_unread"), home.state(f"sensor.{name}_latest")


def subentry_id(home, name="Trams"):
    return next(key for key, entry in home.entry.subentries.items() if entry.title == name)
