"""The blueprints are installed from the options, and run against the real actions."""

import pytest

from ..household import Phone, Speaker, Voice, add_entity, set_up

AUTOMATION = "automation.mine"


async def install(home):
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    answer = flows.async_configure(form["flow_id"], {"install_blueprints": True})
    return await home.clock.finish(answer)


async def automate(home, name, **inputs):
    blueprint = {"path": f"feedwatch/{name}.yaml", "input": inputs}
    await home.automate({"id": "mine", "alias": "Mine", "use_blueprint": blueprint})
    assert home.state(AUTOMATION) == "on"


async def run_actions(home):
    await home.call("automation.trigger", entity_id=AUTOMATION)


@pytest.fixture
async def use(home, news, caplog):
    """Make an automation from a blueprint. None of its templates may draw a complaint."""
    await home.add(news)
    assert (await install(home))["reason"] == "blueprints_installed"
    yield lambda name, **inputs: automate(home, name, **inputs)
    logged = [one.getMessage() for one in caplog.get_records("call")]
    assert not [one for one in logged if "Template variable" in one or "Error rendering" in one]


@pytest.fixture
async def phone(home, internet, connect, speaker):
    # Integrations cannot add their views once the server has a client.
    for domain in ("ai_task", "mobile_app"):
        await set_up(home, domain)
    return await Phone.register(home, internet, await connect())


@pytest.fixture
async def speaker(home):
    await add_entity(home, "tts", Voice())
    return await add_entity(home, "media_player", Speaker("Hall"))
