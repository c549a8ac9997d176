import aiohttp
import pytest
from aiohttp import web
from homeassistant.helpers.aiohttp_client import _ssrf_redirect_middleware

from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.http.redirects import check_redirect, may_lead_to

from .client import answering, failure, get, resolve
from .conftest import LoopbackResolver

SECRETS = {"username": "reader", "password": "secret", "headers": (("X-Key", "secret"),)}
PRIVATE = (
    *("127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
    *("0.0.0.0", "224.0.0.1", "[::1]", "[fe80::1]", "[fd00::1]", "[::ffff:10.0.0.1]"),
    *("[64:ff9b::a00:1]", "localhost", "nas.example", "mixed.example"),
)


async def chain(request):
    """Answer /301/302 with a 301 to /302, and so on."""
    status, _, rest = request.path[1:].partition("/")
    if not status:
        return web.Response(body=b"feed")
    return web.Response(status=int(status), headers={"Location": f"/{rest}"})


async def verdict(*hosts):
    """Apply the rule, which makes no request, to a chain of hosts."""
    *visited, target = (f"http://{host}/" for host in hosts)
    try:
        await check_redirect(visited, target, resolve)
    except FeedError as error:
        return error.reason
    return "allowed"


@pytest.mark.parametrize("host", PRIVATE)
async def test_only_a_private_host_leads_to_a_private_one(host):
    assert await verdict("public.example", host) == "private_redirect"
    assert await verdict("192.168.1.2", host) == "allowed"


@pytest.mark.parametrize(
    ("hosts", "expected"),
    [
        ("public.example other.example", "allowed"),
        ("nas.example public.example", "allowed"),
        ("mixed.example mixed.example:8080", "allowed"),
        ("mixed.example nas.example", "private_redirect"),
        ("unknown.example nas.example", "private_redirect"),
        ("nas.example public.example nas.example", "private_redirect"),
        ("public.example unknown.example", "unknown_host"),
    ],
)
async def test_rule(hosts, expected):
    assert await verdict(*hosts.split()) == expected


@pytest.mark.parametrize("host", [*PRIVATE, "unknown.example"])
async def test_only_a_feed_at_home_sends_a_speaker_there(host):
    episode = f"http://{host}/1.mp3"
    assert not await may_lead_to("https://public.example/feed", episode, resolve)
    assert await may_lead_to("http://nas.example/feed", episode, resolve)


@pytest.mark.parametrize(
    ("episode", "allowed"),
    [
        ("https://other.example/1.mp3", True),
        ("https://public.example:8443/1.mp3", True),
        ("https://other.example@nas.example/1.mp3", False),
        ("http://[/1.mp3", False),
    ],
)
async def test_where_a_public_feed_sends_a_speaker(episode, allowed):
    assert await may_lead_to("https://public.example/feed", episode, resolve) is allowed


async def test_private_server_gets_no_request(session, serve):
    target, requests = await serve(answering())
    url, _ = await serve(answering(302, Location=target), host="public.example")
    assert (await failure(session, url)).reason == "private_redirect"
    assert (await failure(session, target, origin=url)).reason == "private_redirect"
    assert not requests


async def test_feed_at_home_may_redirect_at_home(session, serve):
    target, _ = await serve(answering())
    url, _ = await serve(answering(302, Location=target), host="nas.example")
    assert (await get(session, url)).url == f"{target}/"


async def test_refusals_of_home_assistants_own_guard(serve):
    target, requests = await serve(answering())
    connector = aiohttp.TCPConnector(resolver=LoopbackResolver())
    async with aiohttp.ClientSession(
        connector=connector, middlewares=(_ssrf_redirect_middleware,)
    ) as session:
        for location, reason in ((target, "private_redirect"), ("http://[", "bad_redirect")):
            url, _ = await serve(answering(302, Location=location), host="public.example")
            assert (await failure(session, url)).reason == reason
    assert not requests


@pytest.mark.parametrize(
    ("path", "moved_to"),
    [
        ("/301", "/"),
        ("/308/301", "/"),
        ("/301/302/301", "/302/301"),
        ("/302/301", None),
        ("/303/307", None),
    ],
)
async def test_moved(session, serve, path, moved_to):
    url, _ = await serve(chain)
    answer = await get(session, url + path)
    assert (answer.url, answer.moved_to) == (f"{url}/", moved_to and url + moved_to)


async def test_ten_redirects_at_most(session, serve):
    url, _ = await serve(chain)
    assert (await get(session, url + "/302" * 10)).body == b"feed"
    error = await failure(session, url + "/302" * 11)
    assert (error.reason, error.details) == ("too_many_redirects", {"limit": "10"})


@pytest.mark.parametrize("location", [None, "", "ftp://a.invalid/", "http://[", "http://a:x/"])
async def test_bad_redirect(session, serve, location):
    url, _ = await serve(answering(302, **({} if location is None else {"Location": location})))
    assert (await failure(session, url)).reason == "bad_redirect"


async def test_secrets_follow_within_the_origin(session, serve):
    url, requests = await serve(chain)
    await get(session, f"{url}/302", **SECRETS)
    assert {"Authorization", "X-Key"} <= set(requests[1].headers)


async def test_secrets_stay_with_their_origin(session, serve):
    target, requests = await serve(answering())
    url, _ = await serve(answering(301, Location=target.replace("//", "//a:b@")))
    assert (await get(session, url, **SECRETS)).moved_to == f"{target}/"
    await get(session, target, origin=url, **SECRETS)
    for request in requests:
        assert not {"Authorization", "X-Key", "Referer"} & set(request.headers)
    assert len(requests) == 2
