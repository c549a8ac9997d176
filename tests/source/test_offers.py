"""Where an item's price comes from."""

import pytest

from .samples import json_feed, only, rss

OFFER = "<title>Lamp 300 for 25 €</title><description>Bulbs cost 3 €</description>"
GOOGLE = 'xmlns:g="http://base.google.com/ns/1.0"'


@pytest.mark.parametrize(
    ("document", "price"),
    [
        (rss(OFFER), (25, "EUR")),
        (rss(OFFER.replace("for 25 €", "")), (3, "EUR")),
        (
            rss("<description>&lt;del>$30&lt;/del> $19&lt;sup>99&lt;/sup></description>"),
            (19.99, None),
        ),
        (
            rss(f'{OFFER}<x:variant><x:price currency="CHF">24.50</x:price></x:variant>'),
            (24.5, "CHF"),
        ),
        (
            rss(
                f"{OFFER}<g:shipping {GOOGLE}><g:price>4 EUR</g:price></g:shipping>"
                f"<g:price {GOOGLE}>24 EUR</g:price>"
            ),
            (24, "EUR"),
        ),
        (json_feed({"title": "Lamp 25 €", "_shop": {"price": 24, "currency": "EUR"}}), (24, "EUR")),
        (rss("<title>Lamp 300</title>"), (None, None)),
    ],
    ids=["title", "summary", "struck", "element", "postage", "json", "none"],
)
def test_price(document, price):
    item = only(document)
    assert (item.price, item.currency) == price
