"""Time that passes only when a test says so, while sockets, files and threads stay real."""

import asyncio
from datetime import timedelta
from math import ulp

from homeassistant.util import dt as dt_util
from homeassistant.util.async_ import get_scheduled_timer_handles

# Data on loopback can be read as soon as it is written, so a few idle turns mean that all is done.
IDLE_TURNS = 4
PATIENCE_SECONDS = 300


class Clock:
    """The event loop's clock and the wall clock. They move together, except in `jump`."""

    def __init__(self, freezer, monkeypatch):
        self._freezer = freezer
        self._loop = loop = asyncio.get_running_loop()
        self._monotonic = 1000.0
        self._jobs = set()
        run_in_executor = loop.run_in_executor

        def tracked(*arguments):
            job = run_in_executor(*arguments)
            self._jobs.add(job)
            job.add_done_callback(self._jobs.discard)
            return job

        monkeypatch.setattr(loop, "time", lambda: self._monotonic)
        # No timer fires early, or one that finds itself early would be set again for ever.
        monkeypatch.setattr(loop, "_clock_resolution", ulp(self._monotonic))
        monkeypatch.setattr(loop, "run_in_executor", tracked)
        # A coordinator ticks at a random microsecond, whose rounding would decide between timers.
        monkeypatch.setattr("homeassistant.helpers.update_coordinator.randint", lambda *_: 250_000)

    @property
    def now(self):
        return dt_util.utcnow()

    def timers(self):
        return [one for one in get_scheduled_timer_handles(self._loop) if not one.cancelled()]

    async def settle(self):
        """Return when all that is left waits for time to pass."""
        idle = 0
        while idle < IDLE_TURNS:
            if self._jobs:
                await asyncio.wait(self._jobs)
                idle = 0
            await asyncio.sleep(0)
            idle = 0 if self._loop._ready else idle + 1

    async def wait(self, seconds):
        """Let time pass, from one timer to the next."""
        # A little more, or rounding would decide about a timer at the very end.
        end = round(self._monotonic + seconds + 0.0001, 6)
        await self.settle()
        while self._monotonic < end:
            step = min([end, *(timer.when() for timer in self.timers())]) - self._monotonic
            step = max(round(step, 6), 1e-6)
            self._monotonic = round(self._monotonic + step, 6)
            self._loop._clock_resolution = ulp(self._monotonic)
            self.jump(step)
            await self.settle()

    async def skip(self, hours):
        """Let hours pass quickly, with one tick in each."""
        for _ in range(hours):
            self.jump(3600 - 31)
            await self.wait(31)

    async def finish(self, coroutine):
        """Run something that takes time."""
        task = asyncio.ensure_future(coroutine)
        await self.settle()
        for _ in range(PATIENCE_SECONDS):
            if task.done():
                break
            await self.wait(1)
        return task.result()

    def jump(self, seconds):
        """Move the wall clock alone, as a suspend or a time server does."""
        self._freezer.tick(timedelta(seconds=seconds))
