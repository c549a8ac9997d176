"""A row of bits for the runs of three bytes in a text. A search reads only the texts that fit it.

They are stored, so a text must give the same bits in every release.
"""

import struct

COLUMNS = tuple(f"bits_{number}" for number in range(16))
# The largest prime that the columns have room for.
_BITS = 1021

type Trigrams = tuple[int, ...]


def trigrams_of(text: str) -> Trigrams:
    """A number for each column. Any part of the text has only bits that the text has too."""
    data = text.replace(" ", "").encode(errors="replace") + b"\0"
    # Four bytes from every position, of which the last is dropped.
    runs = (
        struct.unpack_from(f">{(len(data) - at) // 4}I", data, at) for at in range(len(data))[:4]
    )
    bits = sum(1 << bit for bit in {(run >> 8) % _BITS for some in runs for run in some})
    return struct.unpack(f">{len(COLUMNS)}q", bits.to_bytes(8 * len(COLUMNS)))
