"""The page in the sidebar, as a user sees it."""

from playwright.sync_api import expect

from .dashboard import Card


def choose_language(page, language):
    """It holds from the next load on."""
    page.evaluate("name => { localStorage.selectedLanguage = JSON.stringify(name); }", language)


class ItemList(Card):
    """The page's list, whose items open as an article that covers it."""

    def open(self, title):
        self.headline(title).click()
        article = self.element.page.get_by_role("article", name=title)
        expect(article).to_be_visible()
        return article

    def scrolled(self):
        return self.element.evaluate("list => list.scrollTop")

    def scroll_to(self, top):
        self.element.evaluate("(list, top) => list.scrollTo(0, top)", top)


class SidebarPage:
    def __init__(self, page):
        self._page = page
        self.element = page.locator("feedwatch-page")
        self.items = ItemList(self.element.locator(".list"))
        self.article = self.element.get_by_role("article")
        self.body = self.article.locator(".summary")
        self.search = self.element.get_by_role("searchbox")
        self.sources = self.element.get_by_role("navigation", name="What to read")
        self.feeds = self.element.locator("tbody tr")
        self.feed_names = self.feeds.get_by_role("link")
        self.dialog = self.element.get_by_role("dialog")

    def go(self, address=""):
        self._page.goto(f"/feedwatch{address}")
        return self

    def tab(self, name):
        return self.element.locator(".tabs").get_by_role("link", name=name)

    def source(self, name):
        return self.sources.get_by_role("link", name=name)

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def feed(self, name):
        return self.feeds.filter(has=self._page.get_by_role("link", name=name, exact=True))

    def deliveries(self, status):
        return self.element.get_by_role("region", name=status).get_by_role("listitem")

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def confirm(self, name):
        self.press(name)
        expect(self.dialog).to_have_count(0)
