"""Finding words and phrases in an item's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .models import Item

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: no space shows where a word ends.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# Accents and the vowel signs of Hebrew, Arabic and Indic scripts are part of a word; \w omits them.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = f"(?:[^\\W{_UNSPACED}]|[{_MARKS}])"
_WORD = re.compile(f"{_LETTER}+")

# Greek capitals have no accents. The Turkish pairs of dotted and dotless i cross those of English.
_LOST_IN_CAPITALS = re.compile("(?<=[\u03b1-\u03c9])[\u0300-\u036f]+|(?<=i)\u0307")
_SAME_CHARACTERS = str.maketrans(
    "\N{LATIN SMALL LETTER DOTLESS I}\N{RIGHT SINGLE QUOTATION MARK}", "i'"
)
# Also the optional vowels of Hebrew and Arabic. The marks of Indic scripts and kana are no accents.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f]")
# Unicode does not take these apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe"})
_QUOTATION_MARK = re.compile('["“”„«»「」]')


def fold(text: str) -> str:
    """Text as filters compare it: one letter case, and single spaces."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    if not folded.isascii():
        folded = _LOST_IN_CAPITALS.sub("", unicodedata.normalize("NFD", folded))
        folded = unicodedata.normalize("NFC", folded).translate(_SAME_CHARACTERS)
    return " ".join(folded.split())


def fold_for_search(text: str) -> str:
    """Text as a search compares it: folded, and without accents."""
    if (folded := fold(text)).isascii():
        return folded
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


class SearchTerms(NamedTuple):
    """What a typed search asks for, folded. An item must hold all of it."""

    words: tuple[str, ...]
    """Each is part of a word in the item's `vocabulary`. Those of the phrases are among them."""
    phrases: tuple[str, ...]
    """Words that must follow each other, which only `holds_phrases` can tell."""


def split_search(typed: str) -> SearchTerms:
    """The words and "quoted phrases" of a search. A lone quotation mark is ignored."""
    parts = [part.strip() for part in _QUOTATION_MARK.split(fold_for_search(typed))]
    words = dict.fromkeys(" ".join(parts).split())
    return SearchTerms(tuple(words), tuple(part for part in parts[1:-1:2] if " " in part))


def holds_phrases(item: Item, phrases: Iterable[str]) -> bool:
    """Whether an item's text holds all the phrases of a search."""
    text = _searched_text(item)
    return all(phrase in text for phrase in phrases)


def _texts(item: Item) -> Iterator[str]:
    yield from (item.title, item.summary, item.author, *item.categories)
    yield from item.alert.areas if item.alert else ()
    for _, value in item.fields:
        yield from (value,) if isinstance(value, str) else value


def text_of(item: Item) -> str:
    """What filters look at. Each part has its line, so a phrase cannot run into the next."""
    return "\n".join(map(fold, _texts(item)))


def vocabulary(item: Item) -> str:
    """What a search looks at: each word of an item once, with those of its whole text."""
    return " ".join(dict.fromkeys(_searched_text(item).split()))


def _searched_text(item: Item) -> str:
    return "\n".join(map(fold_for_search, (*_texts(item), item.content)))


@lru_cache(maxsize=1024)
def _pattern(term: str) -> re.Pattern[str]:
    parts = [re.escape(part) for part in term.split("*") if part]
    # Atomic groups keep many wildcards from trying every way to share a word between them.
    middle = "".join(rf"(?>\S*?{part})" for part in parts[1:-1])
    last = rf"\S*?{parts[-1]}" if len(parts) > 1 else ""
    before = f"(?<!{_LETTER})" if _WORD.match(term[0]) else ""
    after = f"(?!{_LETTER})" if _WORD.match(term[-1]) else ""
    return re.compile(before + "".join(parts[:1]) + middle + last + after)


def contains(text: str, term: str) -> bool:
    """Whether folded text holds a folded term, also inside words. `*` is any part of a word."""
    if "*" not in term:
        return term in text
    # Tried once for each word, so the time grows in line with the text.
    parts = "".join(rf"(?>\S*?{re.escape(part)})" for part in term.split("*"))
    return re.search(rf"(?<!\S){parts}", text) is not None


class Terms:
    """Words and phrases, of which a text must hold one."""

    def __init__(self, terms: Iterable[str]) -> None:
        folded = set(filter(None, map(fold, terms)))
        self._words = {term for term in folded if _WORD.fullmatch(term)}
        # Patterns are slow, so each is tried only on a text that holds its longest plain part.
        self._others = [(max(term.split("*"), key=len), term) for term in folded - self._words]

    def __bool__(self) -> bool:
        return bool(self._words or self._others)

    def occur_in(self, text: str) -> bool:
        """Whether folded text holds one of the terms."""
        if self._words and not self._words.isdisjoint(_WORD.findall(text)):
            return True
        return any(_pattern(term).search(text) for part, term in self._others if part in text)


terms_of = lru_cache(maxsize=64)(Terms)
