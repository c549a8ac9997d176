"""Short digests that are the same in every process and release."""

from hashlib import blake2b


def digest(data: str | bytes) -> int:
    """Return 64 bits that stand for `data`: 0 if it is empty, and otherwise never 0."""
    if not data:
        return 0
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    return int.from_bytes(blake2b(raw, digest_size=8).digest()) or 1
