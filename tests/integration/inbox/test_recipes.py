"""The recipes of docs/automations.md run as they are written."""

import json
import re
from pathlib import Path

import pytest
from homeassistant.components.todo import TodoListEntity, TodoListEntityFeature
from homeassistant.util.yaml import parse_yaml

from ..household import Model, Phone, add_entity, publish_alert, set_up, withdraw

PAGE = (Path(__file__).parents[3] / "docs/automations.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
RECIPES = {parse_yaml(text)["alias"]: text for text in EXAMPLES if text.startswith("alias:")}
SUMMARY = "Sum up the whole article"
TO_DO = "Saved items to a to-do list"
READ_LATER = "Saved items to a read-later service"
RELEASES = "https://example.org/releases/tag"


def publish_links(site, links):
    for title, link in links.items():
        site.publish(title)
        site.items[title] = re.sub("<link>[^<]*", f"<link>{link}", site.items[title])


def alerts(site, _other):
    withdraw(site, "Fog")
    publish_alert(site, "Storm")
    publish_alert(site, "Breeze", "Minor")
    publish_alert(site, "Far", areaDesc="Bonn")
    publish_alert(site, "Drill", status="Exercise")


def releases(site, _other):
    tags = ("3.10", "v2.1.0", "v2.2.0-rc.1", "2027.4.0b1", "nightly")
    publish_links(site, {tag: f"{RELEASES}/{tag}" for tag in tags})


def videos(site, _other):
    host = "https://www.youtube.com"
    publish_links(site, {"Long": f"{host}/watch?v=a", "Short": f"{host}/shorts/b"})


def offers(site, _other):
    site.publish(
        "Kettle for 99,90 €", "Oven for 1.299,00 €", "Fan for $100", "A gift", '55" TV $499'
    )


def one_story(site, other):
    publish_links(site, {"Storm": "https://example.org/storm"})
    publish_links(other, {"Gale": "http://www.example.org/storm/?utm_source=feed"})


# By recipe: what two feeds publish, and what the phone then shows.
OUTCOMES = {
    "Severe alerts for one town": (alerts, {"Warning: Storm"}),
    "When an alert ends": (alerts, {"Over: Fog"}),
    "Stable releases only": (releases, {"Released: 3.10", "Released: v2.1.0"}),
    "No YouTube Shorts": (videos, {"New video: Long"}),
    "Offers under 100": (offers, {"Offer: Kettle for 99,90 €"}),
    "One story once": (one_story, {"News: Storm"}),
}


@pytest.fixture
async def phone(home, internet, connect):
    await set_up(home, "mobile_app")
    return await Phone.register(home, internet, await connect(), "My phone")


@pytest.mark.parametrize("name", OUTCOMES)
async def test_recipes(home, internet, news, phone, name):
    publish, shown = OUTCOMES[name]
    publish_alert(news, "Fog")
    await home.add(news, alerts=True)
    await home.add(other := internet.site("Other"))
    await home.automate(parse_yaml(RECIPES[name]))
    publish(news, other)
    await home.poll()
    assert sorted(phone.messages) == sorted(shown)


async def test_trying_an_automation(home, news, phone):
    publish_alert(news, "Storm")
    await home.add(news)
    await home.automate(parse_yaml(RECIPES["Severe alerts for one town"]))
    first = parse_yaml(re.search(r"```yaml\n(.*?)```", PAGE, re.S)[1])
    await home.call(first["action"], **first["data"])
    assert phone.messages == ["Warning: Storm"]


def test_each_recipe_has_a_test():
    assert list(RECIPES.keys() - OUTCOMES.keys() - {SUMMARY, TO_DO, READ_LATER}) == []


@pytest.mark.parametrize(("status", "words"), [(200, "the ferry runs"), (404, "A teaser")])
async def test_summing_up_the_article(home, internet, news, status, words):
    await add_entity(home, "ai_task", model := Model("It runs."))
    home.hass.data["ai_task_preferences"].async_set_preferences(gen_data_entity_id=model.entity_id)
    home.register("notify.send_message", home.calls.append)
    page = internet.site()
    page.answer(status, f"<article>{'<p>From Monday on, the ferry runs again.</p>' * 30}</article>")
    await home.add(news)
    await home.automate(parse_yaml(RECIPES[SUMMARY]))
    news.publish("Ferry", text="A teaser")
    news.items["Ferry"] = re.sub("<link>[^<]*", f"<link>{page.url}", news.items["Ferry"])
    await home.poll()
    await home.clock.wait(10)
    assert words in model.tasks[0].instructions
    assert home.recorded == ["Summary: It runs."]


class Reading(TodoListEntity):
    _attr_name = "Reading"
    _attr_supported_features = TodoListEntityFeature.CREATE_TODO_ITEM

    async def async_create_todo_item(self, item):
        self._attr_todo_items = [*(self.todo_items or []), item]


async def save_twice(home, user=None):
    (item,) = (await home.call("get_items", limit=1))["items"]
    for _ in range(2):
        await home.call("mark_saved", user, keys=item["key"])


async def test_a_saved_item_goes_to_a_list(home, news):
    reading = await add_entity(home, "todo", Reading())
    await home.add(news)
    await home.automate(parse_yaml(RECIPES[TO_DO]))
    await save_twice(home)
    assert [task.summary for task in reading.todo_items] == ["Read: Old 2 https://example.org/Old2"]


async def test_a_saved_item_goes_to_a_service(home, internet, news):
    (config,) = (text for text in EXAMPLES if text.startswith("rest_command:"))
    service = internet.site()
    home.config |= parse_yaml(re.sub(r"https://\S+", service.url, config))
    await home.restart()
    await home.add(news)
    await home.automate(parse_yaml(RECIPES[READ_LATER]))
    await save_twice(home)
    (request,) = service.requests
    assert json.loads(request.body) == {"url": "https://example.org/Old2", "unread": True}


async def test_a_saved_item_names_its_user(home, news):
    await home.add(news)
    who = {"action": "test.record", "data": {"message": "by {{ trigger.user_id }}"}}
    await home.automate({"triggers": {"trigger": "feedwatch.item_saved"}, "actions": who})
    users = [await home.user(admin=False) for _ in range(2)]
    for user in users:
        await save_twice(home, user)
    assert home.recorded == [f"by {user.id}" for user in users]
