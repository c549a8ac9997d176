"""Finds the lists that a page holds, and puts first the one that a visitor comes for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from math import log2, sqrt
from statistics import fmean
from typing import NamedTuple

from lxml.html import HtmlElement

from ..pages import WebPage, words_of
from .dates import DATE
from .naming import lasting_classes, selector_for
from .rows import HEADINGS, body_of, is_in_prose, link_of, named_titles, row_at, title_of

type Group = Sequence[HtmlElement]

_NEVER_AROUND_ROWS = {"br", "button", "head", "hr", "img", "input", "label", "noscript", "select"}
_NEVER_ROWS = {"b", "code", "dd", "em", "i", "strong", "td", "th"}
_SURROUNDINGS = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|\w*menu|footer|sidebar|widget|breadcrumbs?|pagination"
    r"|pager|social|share|related|cookie|consent|dropdown|toc|tags|filters?|contentinfo|banner"
    r"|complementary)(?:$|[\s_-])",
    re.IGNORECASE,
)
_PRICE = re.compile(r"[$€£¥]\s?\d|\d\s?(?:[€£]|kr\b|zł|CHF|EUR)")
_HAS_DATE = "boolean(.//time | .//*[@class = 'date' or @class = 'month'])"
_MAX_JUDGED = 12
_SAMPLE = 5
_MIN_SCORE = 0.15
_MIN_SHARE_OF_BEST = 0.2


class _Look(NamedTuple):
    """What one row shows of being an item."""

    title: str
    href: str | None
    worth: float
    singleness: float


def propose_selectors(page: WebPage, *, with_surroundings: bool = True) -> Iterator[str]:
    """Yield a selector for each list of the page, the best first. Blocks.

    The surroundings are its menus, footers and sidebars.
    """
    found = (group for group in _groups(page.root) if with_surroundings or _place(group[0]) >= 1)
    groups = nlargest(_MAX_JUDGED, found, key=_promise)
    scores = sorted(((_score(group), group) for group in groups), key=lambda scored: -scored[0])
    taken: set[HtmlElement] = set()
    around_taken: set[HtmlElement] = set()
    for score, group in scores:
        if score < max(_MIN_SCORE, scores[0][0] * _MIN_SHARE_OF_BEST):
            return
        if _is_mostly_among(group, taken, around_taken):
            continue
        selector, rows = selector_for(page.root, group)
        # Where nothing tells a list from others that are built alike, it cannot be watched.
        if len(rows) <= 2 * len(group):
            yield selector
            starts = set(rows)
            taken.update(rows, *(body_of(row, starts) for row in rows))
            around_taken.update(parent for row in rows for parent in row.iterancestors())


def _is_mostly_among(group: Group, rows: set[HtmlElement], around: set[HtmlElement]) -> bool:
    """Tell whether a group is these rows again, or parts of them, or the boxes around them."""
    repeats = sum(
        row in rows or row in around or not rows.isdisjoint(row.iterancestors()) for row in group
    )
    return repeats * 2 >= len(group)


def _groups(root: HtmlElement) -> Iterator[Group]:
    """Yield the elements that are alike, and whose ancestors are alike, if some are siblings."""
    pending: list[Group] = [[root]]
    while pending:
        by_tag = defaultdict(list)
        for parent in pending.pop():
            for child in parent:
                if child.tag not in _NEVER_AROUND_ROWS:
                    by_tag[child.tag].append(child)
        for tag, children in by_tag.items():
            kinds = _by_class(children)
            pending += kinds
            if tag == "article" and len({child.getparent() for child in children}) == 1:
                # The newest story often leads, in a class of its own.
                yield children
            elif tag not in _NEVER_ROWS:
                for group in (*kinds, children) if _may_be_one_list(kinds) else kinds:
                    yield from _whole_and_parts(group)


def _by_class(elements: Group) -> list[Group]:
    """Sort elements by the class that each shares with the most others."""
    classes = [lasting_classes(element) for element in elements]
    counts = Counter(name for names in classes for name in names)
    kinds = defaultdict(list)
    for element, names in zip(elements, classes, strict=True):
        kinds[max(names, key=counts.__getitem__, default="")].append(element)
    return list(kinds.values())


def _may_be_one_list(kinds: Sequence[Group]) -> bool:
    """Rows may differ in class. But one odd element among many is a pager or an advert."""
    most, *others = sorted(kinds, key=len, reverse=True)
    if len(most) < 2 * sum(map(len, others)):
        return True
    plain = [kind[0] for kind in others if not lasting_classes(kind[0])]
    return any(_likeness(most[0], element) > 0.8 for element in plain)


def _whole_and_parts(group: Group) -> Iterator[Group]:
    """A grid has its rows under several parents. But parents that look alike may be unrelated."""
    by_parent = defaultdict(list)
    for element in group:
        by_parent[element.getparent()].append(element)
    if len(by_parent) < len(group) or (len(group) == 1 and group[0].tag in ("article", "li")):
        yield _without_sequels(group)
        if 1 < len(by_parent) <= 10:
            yield from (part for part in by_parent.values() if len(part) > 2)


def _without_sequels(group: Group) -> Group:
    """Some tables follow each linked row with others that only go on about it."""
    linked = [row for row in group if row.tag == "tr" and row.find(".//a") is not None]
    starts = set(linked)
    is_spaced = len(linked) > 4 and not any(row.getnext() in starts for row in linked)
    return linked if is_spaced else group


def _promise(group: Group) -> float:
    """A first guess, which spares most groups the closer look."""
    sample = _sample(group)
    length = fmean(min(len(words_of(row).encode()), 60) for row in sample)
    links = fmean(row.xpath("count(descendant-or-self::a)") for row in sample)
    is_headed = group[0].tag in (*HEADINGS, "dt")
    crowding = max(1, links / 8) if links or is_headed else 1.5
    return max(length, 40 * is_headed) / crowding * _size(len(group)) * _place(group[0])


def _score(group: Group) -> float:
    sample, starts = _sample(group), set(group)
    looks = [look for element in sample if (look := _look(element, starts))]
    hrefs = [look.href for look in looks if look.href]
    if len(looks) < 2 and not hrefs:
        return 0
    share = len(looks) / len(sample)
    variety = len({look.title for look in looks}) / len(looks)
    variety *= len(set(hrefs)) / len(hrefs) if hrefs else 1
    likeness = fmean(_likeness(group[len(group) // 2], element) for element in sample)
    worth = fmean(look.worth for look in looks) * fmean(look.singleness for look in looks)
    return worth * variety * likeness * sqrt(share) * _size(len(group) * share) * _place(group[0])


def _look(element: HtmlElement, starts: set[HtmlElement]) -> _Look | None:
    if (row := row_at(element, starts)) is None or (title := title_of(row)) is None:
        return None
    link, words = link_of(row, title), words_of(title)
    text = " ".join(" ".join(row.itertext()).split())[:600]
    is_heading = any(part.tag in HEADINGS for part in (title, *title.iterancestors()))
    is_dated = bool(row.xpath(_HAS_DATE) or DATE.search(text))
    is_linked = link is not None and not is_in_prose(link)
    # A title in Chinese or Japanese takes fewer characters.
    worth = min(len(words.encode()), 40) / 40 if len(words) < 200 else 0.3
    if is_dated:
        worth = max(worth, 1 if is_heading else 0.6)
    elif words.endswith(".") and title is not link:
        worth /= 2
    worth *= 1 + is_dated + 0.5 * is_heading + bool(_PRICE.search(text))
    worth *= 1 + 0.2 * (row.find(".//img") is not None) + 0.2 * (len(text) > len(words) + 60)
    if not is_linked:
        worth *= 0.7 if is_dated or (link is not None and is_heading) else 0.2
    return _Look(words, None if link is None else link.get("href"), worth, _singleness(row))


def _singleness(row: HtmlElement) -> float:
    """Less than 1 for a row that is a whole list itself, such as a column or a section."""
    length = cache(lambda element: len(words_of(element)))
    headlines = {
        link.get("href")
        for link in row.iter("a")
        if length(link) > 25 and length(link.getparent()) < length(link) + 30
    }
    linked_headings = row.xpath("count((.//h2 | .//h3 | .//h4)[.//a or ancestor::a])")
    titles = Counter(element.get("class") for element in named_titles(row))
    return 1 / max(1, len(headlines) - 1, int(linked_headings), *titles.values())


def _likeness(model: HtmlElement, element: HtmlElement) -> float:
    """The rows of a list are built alike, and the parts of a layout are not."""
    first, second = ({part.tag for part in row.iter()} for row in (model, element))
    return 0.5 + 0.5 * len(first & second) / len(first | second)


def _size(rows: float) -> float:
    """More rows count for less and less."""
    return log2(min(rows, 30) + min(rows, 300) / 30) / 4 if rows >= 2 else 0.15 * rows


def _place(row: HtmlElement) -> float:
    """How much the place of a list on the page speaks for it."""
    weight = 1.0
    for element in (row, *row.iterancestors()):
        names = " ".join(element.get(name, "") for name in ("id", "class", "role"))
        if element.tag == "main" or element.get("role") == "main":
            return weight * 1.3
        if element.tag in ("nav", "footer", "header", "aside"):
            return 0.2
        if element.tag not in ("body", "html") and _SURROUNDINGS.search(names):
            weight = 0.35
    return weight


def _sample(group: Group) -> Group:
    # An odd step meets both kinds where rows and spacers take turns.
    return group[:: len(group) // _SAMPLE | 1][:_SAMPLE]
