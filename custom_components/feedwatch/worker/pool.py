"""The threads that read, filter and decide."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Event

from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN

_cancelled: ContextVar[Event] = ContextVar("cancelled")


def raise_if_cancelled() -> None:
    """End a job whose caller no longer waits. A long job calls this between items."""
    if (flag := _cancelled.get(None)) and flag.is_set():
        raise CancelledError


class Worker:
    """A small pool of threads."""

    def __init__(self, hass: HomeAssistant, name: str, threads: int) -> None:
        self._hass = hass
        self._pool = ThreadPoolExecutor(threads, f"{DOMAIN}_{name}")
        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, self._async_close)

    async def async_run[**P, T](self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function that blocks."""
        context, cancelled = copy_context(), Event()
        context.run(_cancelled.set, cancelled)
        call = partial(context.run, partial(job, *args, **kwargs))
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, call)
        finally:
            cancelled.set()

    async def _async_close(self, _event: object) -> None:
        await self._hass.async_add_executor_job(self._pool.shutdown)


@singleton(f"{DOMAIN}_worker")
def get_worker(hass: HomeAssistant) -> Worker:
    """The threads of polls and triggers. With several, a long feed holds up no other."""
    return Worker(hass, "poll", threads=4)


@singleton(f"{DOMAIN}_query_worker")
def get_query_worker(hass: HomeAssistant) -> Worker:
    """The threads of what users ask for, so that none of it delays a poll or a run."""
    return Worker(hass, "query", threads=2)
