"""Pages that stand in for the one that was asked for: consent walls and pages for scripts."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from ..address import without_secrets
from ..http.refusals import is_bot_check
from .pages import WebPage, markup_of, words_of

# A page with more text than this has something of its own, whatever banner lies over it.
_MAX_WALL = 4000
_MAX_BOT_CHECK = 1000
_MAX_SHELL = 200
_NOT_ITS_OWN = ("a", "footer", "head", "header", "nav", "noscript")
# A recipe has cookies too, but only a wall speaks of them in its own name.
_CONSENT = re.compile(
    r"(?=.*?(?:cookie|consent|einwillig|zustimm|toestemming|tracking|personal(?:i[sz]ed| data)"
    r"|personenbezogen|données personnelles|datos personales))"
    r"(?=.*?\b(?:(?:we|partners|site|website) (?:also )?(?:uses?|and|store|process|ask|need|value)"
    r"|your (?:consent|privacy|choices?)|accept(?:ing)? (?:all|our|cookies)|you (?:agree|accept)"
    r"|verwende[nt]|nutz(?:en|t)|partner|ihre[r]? (?:einwillig|zustimm)\w+|utilis(?:ons|ent|e)"
    r"|partenaires|utiliza(?:mos)?|usamos|socios|gebruik(?:en|t)?|utilizziamo)\b)",
    re.IGNORECASE | re.DOTALL,
)
_AGREE = re.compile(
    r"\b(?:acc?ept|agree|allow|consent|akzept|zustimm|einverstanden|akkoord|accett|aceit|godk)",
    re.IGNORECASE,
)
_CONSENT_ADDRESS = re.compile(r"/(?:consent|cookie-?wall|zustimmung)(?:$|[./])", re.IGNORECASE)
_ASKS_FOR_SCRIPTS = re.compile(r"\bjavascript\b", re.IGNORECASE)


def wall_of(page: WebPage) -> str | None:
    """Return why a page shows nothing of its own, as a FeedError's reason, or None."""
    texts, length = [], 0
    for text in _own_texts(page.root):
        texts.append(text)
        if (length := length + len(text)) > _MAX_WALL:
            return None
    if length < _MAX_BOT_CHECK and is_bot_check(markup_of(page.root)):
        return "bot_wall"
    if asks_for_consent(page, texts):
        return "consent_wall"
    if page.has_scripts and _is_shell(page, texts):
        return "page_needs_scripts"
    return None


def asks_for_consent(page: WebPage, texts: list[str]) -> bool:
    """Tell whether much of a page's texts is about consent, and there is a way to give it."""
    about_consent = sum(len(text) for text in texts if _CONSENT.match(text))
    if not about_consent:
        return False
    if _CONSENT_ADDRESS.search(without_secrets(page.url)):
        return True
    buttons = (*page.root.iter("button", "a"), *page.root.iter("input"))
    labels = (button.get("value") or button.text_content() for button in buttons)
    return about_consent * 3 > sum(map(len, texts)) and any(map(_AGREE.search, labels))


def _own_texts(element: HtmlElement) -> Iterator[str]:
    if element.tag in _NOT_ITS_OWN:
        return
    if text := (element.text or "").strip():
        yield text
    for child in element:
        yield from _own_texts(child)
        if text := (child.tail or "").strip():
            yield text


def _is_shell(page: WebPage, texts: list[str]) -> bool:
    """It has hardly a word, and says that it needs scripts or has an empty place for them."""
    if sum(map(len, texts)) > _MAX_SHELL:
        return False
    notices = (*texts, *map(words_of, page.root.iter("noscript")))
    empty_places = "//*[self::main or (self::div and @id) or contains(name(), '-')][not(*)]"
    return (
        not texts
        or any(map(_ASKS_FOR_SCRIPTS.search, notices))
        or any(len(place.text_content().split()) < 3 for place in page.root.xpath(empty_places))
    )
