"""RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0."""

import re
from collections.abc import Collection
from datetime import tzinfo

from ...core.digest import digest
from ...core.items.models import Document, Entry
from ..encoding import Encoded
from ..limits import Steps
from .elements import parse_xml
from .head import read_head
from .item import read_item
from .split import source_of, split

_TAG = re.compile(rb"[<>\s]")


def read_xml(
    encoded: Encoded, url: str, known: Collection[int], time_zone: tzinfo
) -> Steps[Document]:
    """Read a feed. Only the items whose digests are not `known` are decoded and parsed."""
    layout = yield from split(encoded.data)
    title, image, inherited, namespaces = yield from read_head(encoded, layout, url)
    entries = list[Entry]()
    context = digest(
        repr((encoded.claimed, encoded.chosen, namespaces, inherited, str(time_zone)))
    ).to_bytes(8)
    # An item is parsed as deep as it lay, so that the limit on nesting is the document's.
    depth = 2 if layout.kind == "rss" else 1
    opening = f"<_{namespaces}>{'<_>' * (depth - 1)}".encode()
    for part in layout.items:
        yield
        source = source_of(part, encoded.data)
        entry_digest = digest(context + source)
        if entry_digest in known:
            entries.append(Entry(entry_digest, None))
            continue
        xml = encoded.to_utf8(source)
        if not xml.lower().endswith(end := b"</%s>" % _TAG.split(xml, 2)[1].lower()):
            xml += end
        parent = yield from parse_xml(opening + xml + b"</_>" * depth)
        element = parent.find("/".join("*" * depth))
        if element is not None and (item := (yield from read_item(element, inherited, time_zone))):
            entries.append(Entry(entry_digest, item))
    return Document(
        title=title,
        link=inherited.site,
        image=image,
        entries=entries,
        complete=layout.complete,
    )
