"""The list of feeds as a file."""

from http import HTTPStatus

from aiohttp import hdrs, web
from homeassistant.components.http.decorators import require_admin
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView

from ..const import DOMAIN
from ..feeds.transfer import async_export_opml
from ..notices.messages import RefusedError
from ..runtime import async_feeds


class OpmlView(HomeAssistantView):
    """All feeds as OPML."""

    url = f"/api/{DOMAIN}/feeds.opml"
    name = f"api:{DOMAIN}:opml"

    @require_admin
    async def get(self, request: web.Request) -> web.Response:
        """It holds whole addresses, so it is for administrators."""
        hass = request.app[KEY_HASS]
        try:
            feeds = await async_feeds(hass)
        except RefusedError as error:
            return self.json_message(str(error), HTTPStatus.SERVICE_UNAVAILABLE)
        return web.Response(
            text=await async_export_opml(hass, feeds),
            content_type="text/x-opml",
            headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{DOMAIN}.opml"'},
        )
