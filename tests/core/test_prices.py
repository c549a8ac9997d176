import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.feedwatch.core.items.prices import mentions_money, price_in, stated_price


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("Laptop 14, 16GB $1,299", 1299, None),
        ('55" TV $499', 499, None),
        ("Sofa für 1.299 €", 1299, "EUR"),
        ("Sofa 1.299,50 EUR", 1299.5, "EUR"),
        ("Vélo à 2\u202f349,90€", 2349.9, "EUR"),
        ("Vélo Urbain 1 349 €", 1349, "EUR"),
        ("Phone 9 599 €", 599, "EUR"),
        ("Phone 9 599 Kč", 9599, "CZK"),
        ("XM-720 199 €", 199, "EUR"),
        ("Card 4070 599 Euro", 599, "EUR"),
        ("Phone 15 $799 128GB", 799, None),
        ("Phone 9 € 599", 599, "EUR"),
        ("Phone 99 € 256 GB", 99, "EUR"),
        ("Lampe 19,99 € 2 Farben", 19.99, "EUR"),
        ("Lampe 19€ 2 Farben", 19, "EUR"),
        ("Tisch 399,- €", 399, "EUR"),
        ("Tafel € 399,–", 399, "EUR"),
        ("Casque 35€99", 35.99, "EUR"),
        ("Mug $19⁹⁹", 19.99, None),
        ("Velo CHF 1’299.00", 1299, "CHF"),
        ("Scooter ₹1,29,999", 129999, "INR"),
        ("炊飯器が12,800円です", 12800, "JPY"),
        ("Kettle US$49.", 49, "USD"),
        ("Kettle $49 CAD", 49, "CAD"),
        ("Kettle $49 CAD 2 colours", 49, "CAD"),
        ("Kettle AUD $49", 49, "AUD"),
        ("Kettle R$ 1.049,90", 1049.9, "BRL"),
        ("Kettle only£49", 49, "GBP"),
        ("Scooter Rs 1,29,999", 129999, None),
        ("App $.99", 0.99, None),
        ("Stol 1 299 kr", 1299, None),
        ("Diesel 1,659 €/l", 1.659, "EUR"),
        ("Screws €0.125", 0.125, "EUR"),
        ("Game $0", 0, None),
    ],
)
def test_spellings(text, amount, currency):
    assert price_in(text) == (amount, currency)


@pytest.mark.parametrize(
    "text",
    [
        "Drill $89 (was $129)",
        "Drill - was £129, now £89",
        "Drill was $129, $89 today",
        "Drill RRP: £129 - £89",
        "Drill $129, now only $89",
        "Drill $89 with gift card",
        "Drill drops from $129 to $89",
        "Drill $129 → $89",
        "Drill $129 $89",
        "Drill $89 - $129",
        "Drills from $89 to $129",
        "Drill $89, battery $20",
        "Drill $129 - $40 = $89",
        "Drill - $89 ($129 - $40)",
        "Save $40 on this drill: $89",
        "Save up to $140: drill $89",
        "$40 off a drill, $89 shipped",
        "Drill drops $30 to $89",
        "Get a $25 store gift card with the drill for $89",
        "$20 off orders of $100: drill $89",
        "Drill with a $20 gift card for $89",
        "Drill with coupon $89",
        "Drill, free shipping: $89",
        "Free delivery over £25: drill £89",
        "£4.99 delivery, drill £89",
        "Shipping: $5, drill $89",
        "Drill $89 + $5",
        "Drill $89 shipping included",
        "Bohrer statt 129 € nur 89 €",
        "Bohrer (UVP 129 €) für 89 € Versand 4,99 €",
        "Bohrer von 129 € auf 89 € reduziert",
        "-40€ sur la perceuse à 89€ livraison gratuite",
        "40 € de réduction : perceuse à 89 € au lieu de 129 €",
        "Taladro, antes 129 €, a 89 € envío gratis",
        "Boormachine van € 129 voor € 89",
    ],
)
def test_the_current_price(text):
    assert price_in(text).amount == 89


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Up to 70% off, sizes 36-48",
        "PHP 8.4 is out",
        "Europe 2026 in 10 pictures",
        "The euro is 25",
        "$20 off everything",
        "Town gets $5 million",
        "A €2bn budget",
        "Best phones under $500",
    ],
)
def test_no_price(text):
    assert price_in(text) is None


@pytest.mark.parametrize(
    ("fields", "price"),
    [
        ([("g_price", "15.00 USD")], (15, "USD")),
        ([("g_price", "15.00 USD"), ("g_sale_price", "9.00 USD")], (9, "USD")),
        ([("s_price", "1299.00"), ("s_price_currency", "cad"), ("s_price", "5")], (1299, "CAD")),
        ([("old_price", "20"), ("g_shipping_price", "5 EUR"), ("preis", "9,50")], (9.5, None)),
        ([("price", "on request"), ("priceless", "5")], None),
    ],
)
def test_a_feeds_own_element(fields, price):
    assert stated_price(fields) == price


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"019.,- $€²٣K\u212aſ", "EUR", "ZŁ", "kr", "/l", "000", "now "])))
def test_any_text_has_a_price_or_none(pieces):
    price = price_in("".join(pieces))
    assert price is None or 0 <= price.amount < 1e13


@pytest.mark.parametrize(
    ("text", "is_money"),
    [
        ("Up to 70% off winter coats", True),
        ("Save up to 40% on coats", True),
        ("70 % Rabatt auf Mäntel", True),
        ("70 % de réduction", True),
        ("70% de descuento", True),
        ("70% korting", True),
        ("Humidity 70%", False),
        ("Rain 60-70%", False),
        ("70% offline", False),
        ("-12%", False),
        ("ACME -12%", False),
    ],
)
def test_a_percentage_off_is_a_saving(text, is_money):
    assert mentions_money(text) is is_money
