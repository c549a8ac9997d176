"""Waiting for another process."""

import time
from collections.abc import Callable


def wait_until[T](look: Callable[[], T | None], what: str, timeout: float = 60) -> T:
    """Return the first true value that `look` gives, or raise TimeoutError naming `what`."""
    deadline = time.monotonic() + timeout
    while not (value := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:.0f} s for {what}")
        time.sleep(0.2)
    return value
