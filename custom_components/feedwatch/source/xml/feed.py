"""RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import tzinfo
from itertools import islice

from ...core.digest import digest
from ...core.items.models import Document, Entry
from ..encoding import Encoded
from .elements import parse_xml
from .head import read_head
from .item import read_item
from .split import source_of, split

_TAG = re.compile(r"[<>\s]")
_ALERT_NAMESPACE = re.compile(r"oasis:names:tc:emergency:cap:|incident\.com/cap/|[/.]gdacs\.org")


def read_xml(
    encoded: Encoded,
    url: str,
    known: Collection[int],
    time_zone: tzinfo,
    raise_if_cancelled: Callable[[], None],
    language: str,
) -> Document:
    """Read a feed. Only the items whose digests are not `known` are decoded and parsed."""
    layout = split(encoded.data)
    head = encoded.text(source_of(layout.head, encoded.data))
    document, inherited, namespaces = read_head(head, layout, url)
    entries = list[Entry]()
    context = digest(repr((encoded.encodings, namespaces, inherited, str(time_zone)))).to_bytes(8)
    # An item is parsed as deep as it lay, so that the limit on nesting is the document's.
    depth = 2 if layout.kind == "rss" else 1
    opening = f"<_{namespaces}>{'<_>' * (depth - 1)}"
    for part in layout.items:
        raise_if_cancelled()
        source = source_of(part, encoded.data)
        entry_digest = digest(context + source)
        if entry_digest in known:
            entries.append(Entry(entry_digest, None))
            continue
        xml = encoded.text(source)
        end = f"</{_TAG.split(xml, 2)[1]}>"
        if xml[-len(end) :].lower() != end.lower():
            xml += end
        root = parse_xml(f"{opening}{xml}{'</_>' * depth}".encode())
        element = next(islice(root.iter(), depth, None), None)
        if element is not None and (item := read_item(element, inherited, time_zone, language)):
            entries.append(Entry(entry_digest, item))
    has_alerts = any(entry.item and entry.item.alert for entry in entries)
    declares_alerts = has_alerts or _ALERT_NAMESPACE.search(namespaces) is not None
    return replace(document, entries=entries, declares_alerts=declares_alerts)
