"""A feed's document, whatever its format."""

from collections.abc import Collection

from lxml import etree

from ..core.models import Document
from .address import without_secrets
from .encoding import to_utf8
from .errors import FeedError
from .json_feed import read_json
from .xml_feed import read_xml


def read_document(
    body: bytes, content_type: str, url: str, known: Collection[int] = ()
) -> Document:
    """Read RSS, Atom or JSON Feed. Blocks, and raises only FeedError.

    An entry whose digest is `known` comes back without its item. The content decides the format,
    because servers label feeds with any type.
    """
    try:
        data = to_utf8(body, content_type)
        read = read_json if data.startswith(b"{") else read_xml
        # A token in the query must not be copied into a relative link.
        return read(data, without_secrets(url), frozenset(known))
    except (etree.LxmlError, ValueError) as error:
        raise FeedError("broken_feed") from error
