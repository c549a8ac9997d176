"""The card on a phone, in a grid, in both themes and in both directions."""

from playwright.sync_api import expect

from .publisher import story

LONG = "Unbreakable" * 12
HEBREW = "המעבורת יוצאת לדרך!"
ARABIC = "BBC: العبارة تبدأ رحلاتها يوم الاثنين"
MOSTLY_ENGLISH = "שלום is the word of the week"
RED = "parseInt(getComputedStyle(title).color.slice(4))"
STICKING_OUT = """card => {
    const { left, right } = card.getBoundingClientRect();
    return [...card.shadowRoot.querySelectorAll("*")]
        .filter((part) => part.checkVisibility({ visibilityProperty: true })
            && !part.closest("thead, pre *, .overflowing *"))
        .filter((part) => {
            const box = part.getBoundingClientRect();
            const scrolls = part.matches(".body, .scroller") && part.scrollWidth > part.clientWidth;
            return scrolls || box.left < left || box.right > right;
        })
        .map((part) => part.outerHTML.slice(0, 80));
}"""


def height(card):
    return card.element.bounding_box()["height"]


def test_long_words_fit_a_phone_in_every_view(publisher, dashboard, page):
    media = {"link": publisher.article(), "image": publisher.picture(), "audio": publisher.audio()}
    publisher.add(LONG[:90], story(LONG, 1, **media))
    page.set_viewport_size({"width": 360, "height": 740})
    reading = {"title": LONG, "notify_action": "notify.persistent_notification"}
    *lists, schedule = dashboard.show_all(
        reading,
        reading | {"compact": True},
        reading | {"grid_options": {"columns": 6}},
        reading | {"grid_options": {"columns": 6}, "compact": True},
        {"view": "schedule"},
    )

    for card in lists:
        expect(card.rows).to_have_count(1)
        assert card.element.evaluate(STICKING_OUT) == []
        card.open(LONG)
        card.button("Remind me later").click()
        assert card.element.evaluate(STICKING_OUT) == []
    expect(schedule.rows).to_have_count(1)
    assert schedule.element.evaluate(STICKING_OUT) == []


def test_compact_is_shorter_and_a_fixed_height_scrolls(publisher, dashboard, server):
    broken = server.url("/missing.png")
    publisher.add("Harbour", *(story(f"Story {n}", n, image=broken) for n in range(6)))
    plain, compact, fixed = dashboard.show_all({}, {"compact": True}, {"grid_options": {"rows": 3}})
    for card in (plain, compact, fixed):
        expect(card.rows).to_have_count(6)

    expect(plain.row("Story 0").locator("img")).to_be_hidden()
    assert height(fixed) < height(compact) < height(plain)
    fixed.open("Story 5")
    expect(fixed.headline("Story 5")).to_be_in_viewport()
    expect(fixed.headline("Story 0")).not_to_be_in_viewport()
    expect(fixed.element.get_by_role("heading")).to_be_in_viewport()


def test_text_follows_the_theme_and_its_own_direction(publisher, dashboard, page):
    publisher.add(
        "Harbour", story(HEBREW, 1, summary=ARABIC), story(ARABIC, 2), story(MOSTLY_ENGLISH, 3)
    )
    card = dashboard.show()
    card.open(HEBREW)

    expect(card.titles.first).to_have_css("direction", "rtl")
    expect(card.row(HEBREW).locator(".summary p")).to_have_css("direction", "rtl")
    expect(card.titles.nth(1)).to_have_css("direction", "rtl")
    expect(card.titles.last).to_have_css("direction", "ltr")

    title = card.titles.last.element_handle()
    page.wait_for_function(f"title => {RED} < 64", arg=title)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(f"title => {RED} > 192", arg=title)
