"""Reposting, through the real Mastodon integration to a server of our own."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from .conftest import run_actions
from .test_notifications import TITLES, publish_without_links

FEEDS = {"entity_id": "event.news_item"}


class Mastodon:
    """`posts` are the forms that it was sent, each with the account's name."""

    def __init__(self, home):
        self.home, self.posts, self.keys, self.is_down = home, [], [], False
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self.server = TestServer(app)

    async def _handle(self, request):
        name = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.method == "POST":
            self.keys.append(request.headers.get("Idempotency-Key"))
            if self.is_down:
                return web.json_response({"error": "Gateway timeout"}, status=504)
            self.posts.append({"account": name, **await request.post()})
        counts = dict.fromkeys(("followers_count", "following_count", "statuses_count"), 0)
        server = {"version": "4.3.0", "domain": "social.test", "api_versions": {"mastodon": 2}}
        names = dict.fromkeys(("username", "acct", "display_name"), name)
        return web.json_response({"id": "1", **names, **counts, **server})

    async def log_in(self, name):
        login = dict.fromkeys(("client_id", "client_secret", "access_token"), name)
        login["base_url"] = str(self.server.make_url(""))
        flows, finish = self.home.hass.config_entries.flow, self.home.clock.finish
        form = await finish(flows.async_init("mastodon", context={"source": "user"}))
        return (await finish(flows.async_configure(form["flow_id"], login)))["result"].entry_id

    @property
    def statuses(self):
        return [one["status"] for one in self.posts]


@pytest.fixture
async def mastodon(home):
    mastodon = Mastodon(home)
    await mastodon.server.start_server()
    await mastodon.log_in("kim")
    yield mastodon
    await home.clock.finish(mastodon.server.close())


async def test_the_defaults_post_at_a_steady_pace(home, news, use, mastodon, clock):
    await use("repost", feeds=FEEDS)
    news.publish("It's {{ 1 }}", "B", "C")
    await home.poll()
    counts = []
    for _ in range(3):
        counts.append(len(mastodon.posts))
        await clock.wait(1800)
    assert counts == [1, 2, 3]
    assert mastodon.statuses[0] == "It's {{ 1 }} https://example.org/Its1"


@pytest.mark.parametrize("in_other_data", [False, True])
async def test_one_of_two_accounts(home, use, mastodon, in_other_data):
    entry_id, data = await mastodon.log_in("club"), {"visibility": "unlisted"}
    if in_other_data:
        await use("repost", feeds=FEEDS, other_data=data | {"config_entry_id": entry_id})
    else:
        await use("repost", feeds=FEEDS, other_data=data, account=entry_id)
    await run_actions(home)
    (post,) = mastodon.posts
    assert (post["account"], post["visibility"]) == ("club", "unlisted")
    assert post["status"] == "Old 2 https://example.org/Old2"


async def test_with_two_accounts_none_is_guessed(home, use, mastodon):
    await mastodon.log_in("club")
    await use("repost", feeds=FEEDS)
    await run_actions(home)
    assert mastodon.posts == []
    assert "config_entry_id" in home.events["delivery_failed"][0]["error"]


@pytest.mark.parametrize("inputs", [{}, {"message": "{{ trigger.item.title }}"}])
async def test_text_stays_text(home, news, use, mastodon, clock, inputs):
    await use("repost", feeds=FEEDS, spacing={"seconds": 0}, **inputs)
    publish_without_links(news, *TITLES)
    await home.poll()
    await clock.wait(20)
    assert mastodon.statuses == TITLES


async def test_a_message_of_ones_own(home, news, use, mastodon):
    message = "{% if trigger.item.summary %}{{ trigger.item.summary }} #news{% endif %}"
    await use("repost", feeds=FEEDS, message=message)
    news.publish("No text", age=5)
    news.publish("Storm", text="Stay in")
    await home.poll()
    assert mastodon.statuses == ["Stay in #news"]


async def test_another_action_gets_no_account(home, use, mastodon):
    await use("repost", feeds=FEEDS, post_action="test.record", text_field="message")
    await run_actions(home)
    assert [one.data for one in home.calls] == [{"message": "Old 2 https://example.org/Old2"}]


async def test_a_retry_has_the_key_of_the_first_try(home, news, use, mastodon, clock):
    await use("repost", feeds=FEEDS, spacing={"seconds": 100})
    mastodon.is_down = True
    news.publish("A", "B")
    await home.poll()
    mastodon.is_down = False
    await clock.wait(200)
    first, retry, other = mastodon.keys
    assert first == retry != other


async def test_posts_wait_while_mastodon_is_not_loaded(home, news, use, mastodon, clock):
    await use("repost", feeds=FEEDS)
    entries = home.hass.config_entries
    (account,) = entries.async_entries("mastodon")
    await clock.finish(entries.async_unload(account.entry_id))
    news.publish("A")
    await home.poll()
    await clock.finish(entries.async_setup(account.entry_id))
    await clock.wait(60)
    assert mastodon.statuses == ["A https://example.org/A"]


async def test_posts_wait_while_their_action_is_missing(home, news, use, clock):
    await use("repost", feeds=FEEDS, post_action="test.later", text_field="message")
    news.publish("A")
    await home.poll()
    home.register("test.later", home.calls.append)
    await clock.wait(60)
    assert home.recorded == ["A https://example.org/A"]
