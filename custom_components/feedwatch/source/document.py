"""A feed's document, whatever its format."""

import re
from collections.abc import Callable, Collection
from datetime import UTC, tzinfo
from functools import partial

from ..core.items.models import Document
from .address import without_secrets
from .encoding import Encoded
from .json_feed import read_json
from .xml.feed import read_xml

_JSON = re.compile(rb"\s*+\{")


def read_document(
    body: bytes,
    content_type: str,
    url: str,
    known: Collection[int] = (),
    *,
    encoding: str | None = None,
    time_zone: tzinfo = UTC,
    language: str = "en",
    raise_if_cancelled: Callable[[], None] = lambda: None,
) -> Document:
    """Read RSS, Atom or JSON Feed. Blocks, and raises FeedError.

    An entry whose digest is `known` comes back without its item. The content decides the format,
    because servers label feeds with any type. `encoding` outranks what the server and the document
    claim, and `time_zone` is for dates that name none. An alert in several languages is read in
    `language` if it has that one.
    """
    encoded = Encoded.of(body, content_type, encoding)
    read = read_json if _JSON.match(encoded.data) else partial(read_xml, language=language)
    # A token in the query must not be copied into a relative link.
    return read(encoded, without_secrets(url), frozenset(known), time_zone, raise_if_cancelled)
