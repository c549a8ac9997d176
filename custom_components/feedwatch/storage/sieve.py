"""Bloom filters, which tell at a glance that a digest is not among some hundreds.

They are stored, so a digest must give the same bits in every release.
"""

from collections.abc import Iterable

# One fills a page of the database. With 320 digests in it, one in 2,000 others seems to be there.
_BITS = 7673
EMPTY = bytes(_BITS // 8 + 1)

type Bits = tuple[int, int, int, int]


def bits_of(digest: int) -> Bits:
    """The places in a sieve that stand for a digest."""
    return digest % _BITS, (digest >> 16) % _BITS, (digest >> 32) % _BITS, (digest >> 48) % _BITS


def with_digests(sieve: bytes, digests: Iterable[int]) -> bytes:
    """A sieve that holds these too."""
    filled = bytearray(sieve)
    for digest in digests:
        for bit in bits_of(digest):
            filled[bit // 8] |= 1 << bit % 8
    return bytes(filled)


def may_hold(sieve: bytes, wanted: Iterable[Bits]) -> bool:
    """False if a sieve surely holds none of these digests."""
    for bits in wanted:
        for bit in bits:
            if not sieve[bit // 8] >> bit % 8 & 1:
                break
        else:
            return True
    return False
