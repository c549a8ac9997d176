"""The dialog "Import OPML"."""

from functools import partial
from typing import Any

import probatio
from homeassistant.components.file_upload import process_uploaded_file
from homeassistant.config_entries import ConfigSubentryFlow, SubentryFlowResult
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector
from homeassistant.helpers.typing import VolDictType

from ..feeds.transfer import Report, async_import, async_read_opml
from ..notices.lists import as_list
from ..notices.messages import RefusedError, phrase
from ..runtime import async_feeds
from .dialog import show_form

_FILE = selector.FileSelector(selector.FileSelectorConfig(accept=".opml,.xml,.txt"))
_FIELDS: VolDictType = {probatio.Required("file"): _FILE}


def _read_upload(hass: HomeAssistant, file_id: str) -> bytes:
    with process_uploaded_file(hass, file_id) as path:
        return path.read_bytes()


def placeholders_of(report: Report) -> dict[str, str]:
    """What an import did, for a dialog."""
    skipped = [f"{feed['name'] or feed['url']}: {feed['error']}" for feed in report.skipped]
    ignored = [
        phrase(
            "exceptions", "opml_settings.message", feed | {"settings": ", ".join(feed["settings"])}
        )
        for feed in report.ignored
    ]
    return {
        "added": str(len(report.added)),
        "skipped": str(len(report.skipped)),
        "reasons": as_list([*skipped, *ignored]),
    }


class OpmlFlow(ConfigSubentryFlow):
    """Adds feeds, and is no subentry itself."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Take a file, and tell what became of it."""
        if user_input is None:
            return show_form(self, "user", _FIELDS)
        try:
            await async_feeds(self.hass)
            listed = await async_read_opml(self.hass, await self._async_read(user_input["file"]))
            report = await async_import(partial(async_feeds, self.hass), listed)
        except RefusedError as error:
            return show_form(self, "user", _FIELDS, None, error)
        return self.async_abort(reason="imported", description_placeholders=placeholders_of(report))

    async def _async_read(self, file_id: str) -> bytes:
        try:
            return await self.hass.async_add_executor_job(_read_upload, self.hass, file_id)
        except ValueError:
            # An upload can be read once, and the form may be sent again after an error.
            raise RefusedError("upload_gone") from None
