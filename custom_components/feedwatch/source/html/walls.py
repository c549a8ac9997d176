"""Pages that stand in for the one that was asked for: consent walls and pages for scripts."""

import re
from urllib.parse import urlsplit

from ..http.refusals import is_bot_check
from .pages import WebPage, markup_of

# A page with more text than this has something of its own, whatever banner lies over it.
_MAX_WALL = 4000
_MAX_SHELL = 200
_OWN_TEXT = (
    "//body//text()[not(ancestor::noscript or ancestor::nav or ancestor::header"
    " or ancestor::footer or ancestor::a)]"
)
_CONSENT = re.compile(
    r"cookie|consent|einwillig|zustimm|toestemming|tracking|personal(?:i[sz]ed| data)"
    r"|personenbezogen|données personnelles|datos personales",
    re.IGNORECASE,
)
_AGREE = re.compile(
    r"\b(?:acc?ept|agree|allow|consent|akzept|zustimm|einverstanden|akkoord|accett|aceit|godk)",
    re.IGNORECASE,
)
_CONSENT_ADDRESS = re.compile(r"\b(?:consent|cookie-?wall|zustimmung)\b", re.IGNORECASE)
_ASKS_FOR_SCRIPTS = re.compile(r"\bjavascript\b", re.IGNORECASE)


def wall_of(page: WebPage) -> str | None:
    """Return why a page shows nothing of its own, as a FeedError's reason, or None."""
    texts = [words for text in page.root.xpath(_OWN_TEXT) if (words := text.strip())]
    length = sum(map(len, texts))
    if length > _MAX_WALL:
        return None
    if is_bot_check(markup_of(page.root)):
        return "bot_wall"
    if _asks_for_consent(page, texts):
        return "consent_wall"
    if page.has_scripts and _is_shell(page, texts):
        return "page_needs_scripts"
    return None


def _asks_for_consent(page: WebPage, texts: list[str]) -> bool:
    """Most of its words are about consent, and there is a way to give it."""
    about_consent = sum(len(text) for text in texts if _CONSENT.search(text))
    labels = page.root.xpath("//button//text() | //a//text() | //input/@value")
    if not about_consent or not any(map(_AGREE.search, labels)):
        return False
    address = urlsplit(page.url)
    was_sent_there = _CONSENT_ADDRESS.search(f"{address.hostname} {address.path}")
    return bool(was_sent_there) or about_consent * 2 > sum(map(len, texts))


def _is_shell(page: WebPage, texts: list[str]) -> bool:
    """It has hardly a word, and says that it needs scripts or has an empty place for them."""
    if sum(map(len, texts)) > _MAX_SHELL:
        return False
    notices = (*texts, *page.root.xpath("//noscript//text()"))
    empty_places = "//body//*[self::main or (self::div and @id) or contains(name(), '-')][not(*)]"
    return (
        not texts
        or any(map(_ASKS_FOR_SCRIPTS.search, notices))
        or any(len(place.text_content().split()) < 3 for place in page.root.xpath(empty_places))
    )
