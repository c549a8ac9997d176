"""Waiting for another process."""

import time
from collections.abc import Callable


def wait_until[T](look: Callable[[], T | None], what: str, timeout: float = 60) -> T:
    """Return the first true value that `look` gives, or raise TimeoutError naming `what`."""
    started = time.monotonic()
    while not (value := look()):
        if (waited := time.monotonic() - started) > timeout:
            raise TimeoutError(f"Waited {timeout:.0f} s for {what}")
        # On a busy machine, looking often takes the CPU from what is waited for.
        time.sleep(min(max(0.2, waited / 50), 1))
    return value
