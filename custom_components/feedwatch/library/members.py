"""The household's members: Home Assistant's users, but for those that it makes for itself."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from itertools import batched
from sqlite3 import Connection

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import UnknownUser

from ..storage import feeds as stored
from ..storage import marks, readers
from ..storage.database import get_database
from ..storage.feeds import FeedSummary

FEEDS_AT_ONCE = 10


class Members:
    """Gives a new user their marks, and deletes those of one who is gone."""

    def __init__(
        self,
        hass: HomeAssistant,
        feed_ids: Collection[str],
        show: Callable[[Mapping[str, FeedSummary]], None],
    ) -> None:
        self._hass = hass
        self._feed_ids = feed_ids
        self._show = show
        self._database = get_database(hass)
        self._user_ids: set[str] = set()
        self._lock = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._user_ids)

    async def async_member(self, user_id: str | None) -> str | None:
        """A user's id if they are a member, or else None, which stands for everyone."""
        await self.async_update()
        if user_id and await self._hass.auth.async_get_user(user_id) is None:
            raise UnknownUser(user_id=user_id)
        return user_id if user_id in self._user_ids else None

    async def async_admit(self, user_id: str | None) -> None:
        """See to it that a new user has marks of their own."""
        if user_id and user_id not in self._user_ids:
            await self.async_update()

    async def async_update(self) -> None:
        """Follow Home Assistant's list of users."""
        async with self._lock:
            users = await self._hass.auth.async_get_users()
            user_ids = {user.id for user in users if not user.system_generated}
            known = self._user_ids or await self._database.async_read(readers.users)
            for user_id in known - user_ids:
                await self._async_forget(user_id)
            for user_id in user_ids - known:
                await self._database.write_or_defer(readers.add, user_id)
            self._user_ids = user_ids

    async def _async_forget(self, user_id: str) -> None:
        def forget(db: Connection, feed_ids: Collection[str]) -> dict[str, FeedSummary]:
            marks.forget(db, feed_ids, user_id)
            return stored.summaries(db, feed_ids)

        for some in batched(list(self._feed_ids), FEEDS_AT_ONCE, strict=False):
            self._show(await self._database.write_or_defer(forget, some))
        await self._database.write_or_defer(readers.delete, user_id)
