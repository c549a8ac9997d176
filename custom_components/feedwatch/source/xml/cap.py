"""The alert in an entry: CAP as its elements or as its content, or the elements of GDACS."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import tzinfo
from itertools import pairwise
from typing import NamedTuple

from ...core.alerts.model import Message
from .cap_values import Info, Values, cap_message, gdacs_message, is_cap
from .elements import Element, attributes_of, children, name_of, text_of

_DEFAULT_LANGUAGE = "en-US"
_MAX_INFOS = 100


class Reading(NamedTuple):
    """A message, and the words of a whole CAP alert in the chosen language."""

    message: Message | None = None
    wording: str = ""
    headline: str = ""
    """Only where there were languages to choose from: the entry's own words are in just one."""


def read_alert(entry: Element, alert: Element | None, language: str, time_zone: tzinfo) -> Reading:
    """Read an entry, whose content may be the CAP `alert`. `language` is the home's."""
    root = entry if alert is None else alert
    head = _values(root, "cap:")
    if not (blocks := _parts(root, "cap:info")[:_MAX_INFOS]):
        if not is_cap(head):
            return Reading(gdacs_message(_values(entry, "gdacs:"), time_zone))
        info = Info(head, [_values(area, "cap:") for area in _parts(root, "cap:area")] or [head])
        is_ours = _base(_language_of_entry(entry, head)) == _base(language)
        return Reading(cap_message(head, [info], time_zone, in_home_language=is_ours))

    by_language = defaultdict[str, list[Element]](list)
    for block in blocks:
        stated = block.findtext("{*}language", "").strip()
        by_language[_base(stated or _DEFAULT_LANGUAGE)].append(block)
    is_ours = _base(language) in by_language
    infos = [
        Info(_values(block, "cap:"), [_values(area, "cap:") for area in _parts(block, "cap:area")])
        for block in by_language[_base(language) if is_ours else next(iter(by_language))]
    ]
    message = cap_message(head, infos, time_zone, in_home_language=is_ours)
    return _with_words(message, infos, is_translated=len(by_language) > 1)


def _with_words(message: Message, infos: Sequence[Info], *, is_translated: bool) -> Reading:
    """The words are those of the worst block that warns: another may say that it is over."""
    info = max(infos, key=lambda info: (not info.is_all_clear, info.severity.rank))
    description, instruction, headline, event = (
        next(iter(info.values.get(name, ())), "")
        for name in ("description", "instruction", "headline", "event")
    )
    wording = f"{description or headline or event}\n{instruction}".strip()
    return Reading(message, wording, (headline or event) if is_translated else "")


def _parts(element: Element, wanted: str) -> list[Element]:
    return [child for name, child in children(element) if name == wanted]


def _values(element: Element, prefix: str) -> Values:
    values = defaultdict[str, list[str]](list)
    for name, child in children(element):
        if not name.startswith(prefix) or name in ("cap:info", "cap:area"):
            continue
        if name in ("cap:parameter", "cap:geocode"):
            for label, value in _pairs(child):
                values["geocode" if name == "cap:geocode" else label].append(value)
        elif text := text_of(child):
            values[name.removeprefix(prefix)].append(text)
    return dict(values)


def _pairs(element: Element) -> list[tuple[str, str]]:
    """CAP has one `valueName` and `value` in an element, and the NWS's feeds have several."""
    parts = [(name_of(part).rpartition(":")[2], text_of(part)) for _, part in children(element)]
    return [
        (f"parameter {label.lower()}", value)
        for (first, label), (second, value) in pairwise(parts)
        if (first, second) == ("valuename", "value") and value
    ]


def _language_of_entry(entry: Element, head: Values) -> str:
    links = (attributes_of(link).get("hreflang", "") for link in _parts(entry, "link"))
    stated = (*head.get("language", ()), attributes_of(entry).get("lang", ""), *links)
    return next(filter(None, stated), "")


def _base(language: str) -> str:
    """`de` for `de-CH`. Home Assistant calls Norwegian `nb`, and its weather service `no`."""
    base = language.partition("-")[0].lower()
    return "no" if base in ("nb", "nn") else base
