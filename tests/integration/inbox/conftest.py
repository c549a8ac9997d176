import pytest

from .test_triggers import BURST


@pytest.fixture
async def burst(home, news):
    """Call it to have 25 items announced at once."""
    await home.add(news, max_items=100)
    await home.clock.wait(10)

    async def announce():
        news.publish(*BURST)
        await home.call("refresh")
        await home.clock.wait(0.5)

    return announce
