"""The limits that XML and JSON documents share."""

MAX_ITEMS = 50_000
MAX_DEPTH = 256
MAX_TAGS = 4_000_000
"""Eighty for each item at the limit. More would only be there to keep the reader busy."""
MAX_MARKUP = 1_000_000
"""Characters of one text that are read."""
