"""Finds the entries of a Home Assistant log that our code must never cause."""

import re

# Until logging is set up, Python prints its warnings with no time, after the run before.
ENTRY_START = re.compile(
    r"^(?=\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|/.*\.py:\d+: \w+Warning: )", re.MULTILINE
)
# A checkout named feedwatch puts the bare word into every path, so paths do not count.
OURS = re.compile(r"custom_components[./]feedwatch|(?<![\w/.-])feedwatch(?![\w/-])")
FAULT = re.compile(
    r"deprecat|blocking call|Detected that|Traceback \(most recent|never awaited|Setup failed",
    re.IGNORECASE,
)


def complaints(log: str) -> list[str]:
    """Return the deprecations, blocking calls and tracebacks that involve Feedwatch."""
    return [entry for entry in ENTRY_START.split(log) if OURS.search(entry) and FAULT.search(entry)]
