"""A dashboard and its cards, as a user sees them."""

from playwright.sync_api import expect

DASHBOARD = "test-wall"
CARD = {"type": "custom:feedwatch-card"}


class Card:
    def __init__(self, locator):
        self.element = locator
        self.rows = locator.locator("li.item, li.scheduled")
        self.titles = self.rows.locator(".title")
        self.unread_titles = self.rows.filter(
            has=locator.page.get_by_role("img", name="Unread")
        ).locator(".title")

    def row(self, title):
        return self.rows.filter(has_text=title)

    def headline(self, title):
        return self.row(title).get_by_role("button").first

    def button(self, name):
        return self.element.get_by_role("button", name=name)

    def text(self, text):
        return self.element.get_by_text(text)

    def open(self, title):
        self.headline(title).click()
        expect(self.headline(title)).to_have_attribute("aria-expanded", "true")
        return self.row(title)

    def play(self, title):
        """Open an item, press the play button, and return the player once it plays."""
        self.open(title).get_by_role("button", name="Play", exact=True).click()
        audio = player_of(self.element.page).locator("audio")
        expect_playing(audio)
        return audio


def player_of(page):
    return page.get_by_role("region", name="Player")


def expect_playing(audio):
    """Wait until the position has moved on from where it is now."""
    player = audio.element_handle()
    position = player.evaluate("audio => audio.currentTime")
    audio.page.wait_for_function(
        "([audio, position]) => !audio.paused && audio.currentTime > position",
        arg=[player, position],
    )


class Dashboard:
    def __init__(self, home, page):
        self._home = home
        self._page = page

    def save(self, *cards):
        """Store a sections view with one card for each set of options."""
        section = {"type": "grid", "cards": [CARD | options for options in cards]}
        config = {"views": [{"type": "sections", "sections": [section]}]}
        self._home.client.command("lovelace/config/save", url_path=DASHBOARD, config=config)

    def stored_cards(self):
        config = self._home.client.command("lovelace/config", url_path=DASHBOARD)
        return config["views"][0]["sections"][0]["cards"]

    def show_all(self, *cards):
        self.save(*cards)
        self._page.goto(f"/{DASHBOARD}/0")
        return [self.card(index) for index in range(len(cards))]

    def show(self, **options):
        return self.show_all(options)[0]

    def edit(self, *cards):
        self.save(*cards)
        self._page.goto(f"/{DASHBOARD}/0?edit=1")

    def card(self, index=0):
        return Card(self._page.locator("hui-view feedwatch-card").nth(index))
