"""The rows of a list, and which part of a row is its title and which its link.

A row is judged by itself, never against the others: it must read the same when they change.
"""

import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import chain

from lxml.html import HtmlElement

from ..pages import words_of
from .dates import DATE

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_BLOCKS = (*HEADINGS, "p", "div", "li", "td", "dt", "dd", "section", "header", "br", "time")
_TITLE_CLASS = re.compile(
    r"(?<!sub)(?<!sub[_-])(?:title|titel|titre|titulo|headline|heading|subject|product[_-]?name)"
    r"|\bh[1-6]\b|^name$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:(?:read|learn|find out|see|view|show) )?(?:more|details?|here)|continue reading|download"
    r"|(?:weiter|mehr)(?: ?lesen| erfahren)?|herunterladen|lire la suite|en savoir plus|télécharger"
    r"|(?:leer|ver) más|descargar|lees (?:meer|verder)|view|open|link|permalink|pdf|docx?|xlsx?|"
    r"kb|mb|",
    re.IGNORECASE,
)
_SIDE_LINK = re.compile(
    r"\b(?:tags?|category|categories|kategorie|authors?|profile|users?|members?|cart|login|share"
    r"|sharer|wishlist|compare)\b|#(?:comments?|respond)",
    re.IGNORECASE,
)


def row_at(element: HtmlElement, starts: Collection[HtmlElement]) -> HtmlElement | None:
    """Return a copy of the row that starts at an element. `starts` are those of all rows."""
    is_column_heads = element.tag == "tr" and (
        element.find("td") is None or element.getparent().tag == "thead"
    )
    if is_column_heads:
        return None
    row = element.makeelement("div")
    row.append(deepcopy(element))
    row.extend(map(deepcopy, body_of(element, starts)))
    if element.tag == "a" and _is_on_a_line_of_its_own(element):
        row.text = element.xpath("string(preceding-sibling::node()[1][self::text()])")
    elif element.tag not in HEADINGS:
        row[0].tail = None
    return row


def parts_of(row: HtmlElement) -> list[HtmlElement]:
    """Return all the elements of a row but the one that it starts at."""
    return list(row.iterdescendants())[1:]


def title_of(row: HtmlElement) -> HtmlElement | None:
    """Return the element whose first line is the row's title."""
    if row[0].tag in HEADINGS:
        return row[0]
    for element in chain(row.iter(*HEADINGS), named_titles(row)):
        if (line := _first_line(element)) is not None:
            return line
    link = link_of(row, None)
    if link is not None and not is_in_prose(link) and (line := _first_line(link)) is not None:
        return line
    line = _first_line(row)
    # The heading of a release or of a day may be nothing but numbers.
    return next(row.iter(*HEADINGS), None) if line is None else line


def named_titles(row: HtmlElement) -> Iterator[HtmlElement]:
    """Yield the parts of a row whose class calls them a title."""
    return (part for part in parts_of(row) if _TITLE_CLASS.search(part.get("class", "")))


def link_of(row: HtmlElement, title: HtmlElement | None) -> HtmlElement | None:
    """Return the link to what the row is about."""
    if title is not None:
        for link in (*title.iterancestors("a"), *title.iter("a")):
            if _leads_away(link) and not is_in_prose(link):
                return link
    links = [link for link in row.iter("a") if _leads_away(link)]
    if row[0].tag == "dt" and (own := list(filter(_leads_away, row[0].iter("a")))):
        return own[0]
    if row[0].tag in HEADINGS:
        # What follows a heading refers to other pages, unless it says "Read more".
        links = [link for link in links if says_more(link)]
    links = [link for link in links if not _is_side_link(link)]
    if row[0].tag == "tr" and (named := next(filter(_is_name, links), None)) is not None:
        # A table gives the subject first, and then who or what it belongs to.
        return named
    weights = dict.fromkeys((link.get("href") for link in links), 0)
    for link in links:
        weights[link.get("href")] += 20 + min(len(words_of(link)), 60)
    best = max(weights, key=weights.__getitem__, default=None)
    same = (link for link in links if link.get("href") == best)
    return max(same, key=lambda link: len(words_of(link)), default=None)


def body_of(start: HtmlElement, starts: Collection[HtmlElement]) -> Iterator[HtmlElement]:
    """What follows a heading or a term belongs to it, up to the next of its rank."""
    if start.tag not in (*HEADINGS, "dt"):
        return
    ends = HEADINGS[: HEADINGS.index(start.tag) + 1] if start.tag in HEADINGS else ("dt",)
    for sibling in start.itersiblings():
        if sibling in starts or sibling.tag in (*ends, "footer", "nav"):
            return
        yield sibling


def _is_on_a_line_of_its_own(link: HtmlElement) -> bool:
    neighbours = (link.getprevious(), link.getnext())
    return all(neighbour is None or neighbour.tag == "br" for neighbour in neighbours)


def _first_line(scope: HtmlElement) -> HtmlElement | None:
    """A line of several words goes before a single word, which is often a category."""
    single = None
    for line in _lines(scope):
        words = DATE.sub("", words_of(line)[:300]).strip()
        if not _is_label(words) and not (words.endswith(":") and len(words) < 20):
            if len(words.split()) > 1 or len(words) > 15:
                return line
            single = line if single is None else single
    return single


def _lines(element: HtmlElement) -> Iterator[HtmlElement]:
    has_own_text = any(text and text.strip() for text in (element.text, *(c.tail for c in element)))
    is_phrase = (
        element.tag in (*HEADINGS, "a") and next(element.iterdescendants(*_BLOCKS), None) is None
    )
    if has_own_text or is_phrase:
        yield element
    if not is_phrase:
        for child in element:
            yield from _lines(child)


def says_more(link: HtmlElement) -> bool:
    """Tell whether a link says no more than "Read more" or "Download"."""
    words = words_of(link)
    return _is_label(words) and any(map(str.isalpha, words))


def _is_name(link: HtmlElement) -> bool:
    words = DATE.sub("", words_of(link)[:300])
    return len(words.split()) > 1 and not _is_label(words) and not is_in_prose(link)


def _is_label(words: str) -> bool:
    """Words such as "Read more" or "PDF, 120 KB", or none at all."""
    letters = re.findall(r"[^\W\d_]+", words)
    return bool(_LABEL.fullmatch(" ".join(letters)) or all(map(_LABEL.fullmatch, letters)))


def _leads_away(link: HtmlElement) -> bool:
    href = link.get("href", "").strip().lower()
    return bool(href) and not href.startswith(("#", "javascript:", "mailto:", "tel:"))


def _is_side_link(link: HtmlElement) -> bool:
    return bool(_SIDE_LINK.search(f"{link.get('rel', '')} {link.get('href')}"))


def is_in_prose(link: HtmlElement) -> bool:
    """A link in the middle of a sentence is no headline."""
    before = link.getparent().text if link.getprevious() is None else link.getprevious().tail
    before = DATE.sub("", before or "").strip()
    around = len(before) + len((link.tail or "").strip())
    return len(before.split()) > 1 and around > len(words_of(link))
