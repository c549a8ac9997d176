"""An item's HTML on the page: how it is set, and what a hostile one cannot do."""

import json

from playwright.sync_api import expect

from tools.harness import Document

from .publisher import story
from .sidebar_page import SidebarPage
from .test_card_layout import STICKING_OUT

RUN = "window.ran = true"
# Each {home} is an address of Home Assistant's, and each request for it has "hook" in its path.
HOSTILE = [
    f"<script>{RUN}</script>",
    f'<img src="x:" onerror="{RUN}">',
    f'<svg onload="{RUN}"><script>{RUN}</script><image href="{{home}}"/></svg>',
    f'<math><mtext><table><mglyph><style><img src="x:" onerror="{RUN}"></style></table></math>',
    f"<noscript><p title=\"</noscript><img src=x: onerror='{RUN}'>\"></p></noscript>",
    f'<details open ontoggle="{RUN}"><summary>More</summary></details>',
    f'<iframe srcdoc="<script>parent.{RUN}</script>"></iframe><iframe src="{{home}}"></iframe>',
    f'<a href="javascript:{RUN}">Press 1</a> <a href=" JaVa&#9;Script:{RUN}">Press 2</a>',
    '<a href="{home}">Press 3</a> <a href="/api/webhook/hook" target="_self">Press 4</a>',
    '<a href="https://example.org/" ping="{home}">Elsewhere</a>',
    '<img src="{home}" width="300" height="300"><img data-src="{home}"><img srcset="{home} 2x">',
    '<img src="{odd_home}"><img src="/api/webhook/hook"><img src="//{host}/api/webhook/hook">',
    '<picture><source srcset="{home}"><img src="{picture}"></picture>',
    '<video autoplay poster="{home}" src="{home}"></video><audio autoplay><source src="{home}">',
    '</audio><object data="{home}"></object><embed src="{home}">',
    '<form action="{home}" method="post"><input autofocus name="a"><button>Send</button></form>',
    '<link rel="stylesheet" href="{home}"><meta http-equiv="refresh" content="0;url={home}">',
    '<base href="{home}"><table background="{home}"><tr><td>Cell</td></tr></table>',
    "<style>* {{ display: none; background: url({home}) }}</style>",
    '<p style="position: fixed; inset: 0; background: url({home})" class="page" id="x">Cover</p>',
    '<ha-icon icon="mdi:bomb"></ha-icon><feedwatch-card></feedwatch-card>',
    "<p>The end.</p>",
]
ATTRIBUTES = """body => [...body.querySelectorAll("*")]
    .flatMap((part) => part.getAttributeNames())
    .filter((name) => /^(on|style|id|srcset|ping|autoplay|background)/.test(name))"""


def test_a_hostile_body_runs_nothing_and_calls_nothing(home, publisher, page, wire):
    hook, host = f"{home.url}/api/webhook/hook", home.url.removeprefix("http://")
    odd_home, picture = hook.replace("127.0.0.1", "0x7f.1"), publisher.picture()
    body = "".join(HOSTILE).format(home=hook, odd_home=odd_home, host=host, picture=picture)
    publisher.add(
        "Harbour",
        story("Served", 1, summary=body, image=hook),
        story("Raw", 2, summary="<p>Raw</p>"),
    )
    # The second item comes as if the server had sanitised nothing.
    wire.on_text_to_browser = lambda text: text.replace('"<p>Raw</p>"', json.dumps(body))
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    reader = SidebarPage(page).go()

    for title in ("Served", "Raw"):
        reader.items.open(title)
        expect(reader.body.get_by_text("The end.", exact=True)).to_be_visible()
        for image in reader.body.locator("img").filter(visible=True).all():
            image.scroll_into_view_if_needed()
        expect(reader.body.locator(f'img[src="{picture}"]')).to_have_js_property("complete", True)
        for number in (1, 2, 3):
            reader.body.get_by_text(f"Press {number}").click()
        expect(reader.body.locator(f'[href*="{host}"], [src*="{host}"]')).to_have_count(0)
        forbidden = "script, style, svg, iframe, form, input, object, link, ha-icon, .page"
        expect(reader.body.locator(forbidden)).to_have_count(0)
        assert reader.body.evaluate(ATTRIBUTES) == []
        reader.button("Close").click()

    assert page.evaluate("window.ran") is None
    assert len(page.context.pages) == 1
    assert [request.url for request in requests if request.url.startswith(hook)] == []
    pictures = [request for request in requests if request.url == picture]
    assert {request.header_value("referer") for request in pictures} == {None}


def test_a_body_keeps_its_shape_and_fits_a_phone(publisher, dashboard, page):
    cells = "".join(f"<td>Column {n}</td>" for n in range(12))
    body = f"""
        <img src="{publisher.picture()}" title="The last line">
        <h2>Steps</h2><ol><li>First</li><li>Second</li></ol>
        <pre><code>if wide:\n    {"scroll(); " * 30}</code></pre>
        <table><tr>{cells}</tr></table><p>המעבורת יוצאת לדרך</p>
        <img src="{publisher.picture(width=900)}" alt="A comic">"""
    publisher.add("Harbour", story("Shapes", 1, summary=body))
    page.set_viewport_size({"width": 360, "height": 740})
    reader = SidebarPage(page).go()
    reader.items.open("Shapes")

    expect(reader.body.locator("img").first).to_have_js_property("width", 160)
    expect(reader.body.get_by_text("The last line")).to_be_visible()
    expect(reader.body.get_by_role("heading")).to_have_text("Steps")
    expect(reader.body.get_by_role("list")).to_have_css("list-style-type", "decimal")
    expect(reader.body.get_by_text("המעבורת")).to_have_css("direction", "rtl")
    for wide in reader.body.locator("pre"), reader.body.locator(".overflowing"):
        assert wide.evaluate("part => part.scrollWidth > part.clientWidth")
    assert reader.element.evaluate(STICKING_OUT) == []
    comic = reader.body.get_by_role("img", name="A comic")
    expect(comic).to_have_js_property("naturalWidth", 900)
    comic.click()
    expect(comic).to_have_js_property("width", 900)

    card = dashboard.show(pictures=False)
    card.open("Shapes").get_by_role("button", name="Read more").click()
    expect(card.element.get_by_role("heading", name="Steps")).to_be_visible()
    expect(card.element.locator("img")).to_have_count(0)


def test_a_vimeo_player_becomes_a_link_with_its_picture(publisher, page):
    asked = []

    def oembed(route):
        asked.append(route.request.headers.get("referer"))
        if "%2F404" in route.request.url:
            route.fulfill(status=404, body="404 Not Found")
        else:
            route.fulfill(json={"title": "Harbour at dawn", "thumbnail_url": picture})

    picture = publisher.picture()
    players = (f'<iframe src="https://player.vimeo.com/video/{n}"></iframe>' for n in (76, 404))
    publisher.add("Harbour", story("Films", 1, summary="".join(players)))
    with page.route("https://vimeo.com/api/oembed.json?*", oembed):
        reader = SidebarPage(page).go()
        reader.items.open("Films")
        known, gone = (reader.body.locator(f"a[href='https://vimeo.com/{n}']") for n in (76, 404))
        shown = known.get_by_role("img", name="Harbour at dawn")
        expect(shown).to_have_js_property("naturalWidth", 160)
        expect(gone).to_have_text("vimeo.com")
    assert asked == [None, None]


def test_the_whole_article_is_loaded_or_the_cause_is_named(publisher, server, page):
    text = "".join(
        f"<p>Paragraph {n} of the story, which goes on at length.</p>" for n in range(30)
    )
    whole = Document(f"<html><body><article>{text}</article></body></html>".encode(), "text/html")
    publisher.add(
        "Harbour",
        story("Ferry starts", 1, link=server.serve("/ferry", whole, host=1)),
        story("Fog lifts", 2, link=server.url("/gone", host=2)),
    )
    reader = SidebarPage(page).go()

    reader.items.open("Ferry starts")
    reader.button("Load the whole article").click()
    expect(reader.body.locator("p")).to_have_count(30)
    page.reload()
    expect(reader.body.locator("p")).to_have_count(30)

    reader.button("Next").click()
    reader.button("Load the whole article").click()
    expect(reader.article.locator(".problem")).to_contain_text("404")
    expect(reader.body).to_have_text("About Fog lifts.")
