"""A search may pass over a text only if it surely lacks the word."""

from itertools import combinations

from custom_components.feedwatch.storage.trigrams import trigrams_of


def fits(part, whole):
    pairs = zip(trigrams_of(part), trigrams_of(whole), strict=True)
    return all(wanted & has == wanted for wanted, has in pairs)


def test_every_part_of_a_text_fits_it():
    text = "a größer 地震 storm-warning 🌩 x1 zz"
    for start, end in combinations(range(len(text) + 1), 2):
        assert fits(text[start:end], text)


def test_another_word_does_not():
    assert [fits(word, "storm warning 地震") for word in ("calm", "津波", "zz")] == [
        False,
        False,
        True,
    ]


def test_a_text_has_the_same_bits_in_every_release():
    bits = b"".join(number.to_bytes(8, signed=True) for number in trigrams_of("ab cd"))
    assert int.from_bytes(bits) == (1 << 0x616263 % 1021) | (1 << 0x626364 % 1021)
