"""Lets parts prepare at the same time, and measure by the clock one after the other."""

import threading


class Turns:
    """Counts the parts that are at work, each on a thread of its own."""

    def __init__(self, parts: int) -> None:
        self._working = parts
        self._changed = threading.Condition()

    def wait_until_alone(self) -> None:
        """Return when all other parts have ended or wait here. They go on waiting until `end`."""
        with self._changed:
            self._working -= 1
            self._changed.wait_for(lambda: not self._working)
            self._working += 1

    def end(self) -> None:
        """Note that a part has ended, well or not."""
        with self._changed:
            self._working -= 1
            self._changed.notify()
