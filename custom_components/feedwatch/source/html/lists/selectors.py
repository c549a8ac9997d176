"""CSS selectors, matched in time that grows in line with the page.

cssselect can turn a whole selector into XPath, but libxml2 takes quadratic time or worse for its
combinators and cannot be interrupted. So XPath only tests one element against one step.
"""

import re
from collections.abc import Callable, Iterable
from itertools import batched, islice
from time import thread_time

from cssselect import HTMLTranslator, SelectorError, parse
from cssselect.parser import CombinedSelector, Tree
from lxml import etree
from lxml.html import HtmlElement

from ...errors import FeedError

MAX_SELECTOR = 500
MAX_SECONDS = 3

_RELATIVES: dict[str, Callable[[HtmlElement], Iterable[HtmlElement]]] = {
    " ": lambda element: element.iterancestors(),
    ">": lambda element: islice(element.iterancestors(), 1),
    "~": lambda element: element.itersiblings(preceding=True),
    "+": lambda element: islice(element.itersiblings(preceding=True), 1),
}
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
# One element's test would then search the page once for each element in it.
_SEARCH_IN_A_SEARCH = re.compile(r":has\([^)]*:", re.IGNORECASE)


def select(root: HtmlElement, selector: str) -> list[HtmlElement]:
    """Return what a selector finds, in the page's order. Raises FeedError."""
    deadline = thread_time() + MAX_SECONDS
    try:
        found = set().union(*(_matching(root, tree, deadline) for tree in _parse(selector)))
    except SelectorError, etree.XPathError, ValueError, RecursionError:
        raise FeedError("invalid_selector") from None
    tags = {element.tag for element in found}
    return [element for element in root.iter(*tags) if element in found]


def _parse(selector: str) -> list[Tree]:
    if len(selector) > MAX_SELECTOR or _SEARCH_IN_A_SEARCH.search(_STRING.sub("", selector)):
        raise FeedError("slow_selector", length=MAX_SELECTOR)
    alternatives = parse(selector)
    if any(alternative.pseudo_element for alternative in alternatives):
        raise FeedError("invalid_selector")
    return [alternative.parsed_tree for alternative in alternatives]


def _matching(root: HtmlElement, tree: Tree, deadline: float) -> set[HtmlElement]:
    if not isinstance(tree, CombinedSelector):
        step = HTMLTranslator().xpath(tree)
        candidates = root.iter(step.element if step.element.isalnum() else None)
        return _passing(candidates, etree.XPath(f"self::{step}", regexp=False), deadline)
    left, relatives = _matching(root, tree.selector, deadline), _RELATIVES[tree.combinator]
    right = _matching(root, tree.subselector, deadline)
    return _passing(right, lambda element: not left.isdisjoint(relatives(element)), deadline)


def _passing(
    elements: Iterable[HtmlElement], test: Callable[[HtmlElement], object], deadline: float
) -> set[HtmlElement]:
    passed: set[HtmlElement] = set()
    for batch in batched(elements, 50, strict=False):
        if thread_time() > deadline:
            raise FeedError("slow_selector", length=MAX_SELECTOR)
        passed.update(filter(test, batch))
    return passed
