"""A feed's document, whatever its format."""

import re
from collections.abc import Collection

from ..core.models import Collect, Document
from .address import without_secrets
from .encoding import Encoded
from .json_feed import read_json
from .xml.feed import read_xml

_JSON = re.compile(rb"\s{0,262144}+\{")


def read_document(
    body: bytes, content_type: str, url: str, known: Collection[int] = (), collect: Collect = tuple
) -> Document:
    """Read RSS, Atom or JSON Feed. Blocks, and raises only FeedError.

    An entry whose digest is `known` comes back without its item. The content decides the format,
    because servers label feeds with any type.
    """
    encoded = Encoded.of(body, content_type)
    read = read_json if _JSON.match(encoded.data) else read_xml
    # A token in the query must not be copied into a relative link.
    return read(encoded, without_secrets(url), frozenset(known), collect)
