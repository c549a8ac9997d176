"""An item's HTML as it is given out, under the addresses that Home Assistant has by then."""

from contextlib import suppress

from homeassistant.core import HomeAssistant
from homeassistant.helpers.http import current_request
from homeassistant.helpers.network import NoURLAvailableError, get_url
from yarl import URL

from ..core.items.models import Item

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "[::1]", "homeassistant", "homeassistant.local")


class ShownHtml:
    """Takes out whatever would call Home Assistant. Make it on the event loop."""

    def __init__(self, hass: HomeAssistant) -> None:
        urls = [hass.config.internal_url, hass.config.external_url]
        with suppress(NoURLAvailableError):
            urls.append(get_url(hass, require_cloud=True))
        if api := hass.config.api:
            urls += (f"http://{host}:{api.port}" for host in (api.local_ip, *_LOCAL_HOSTS))
        if request := current_request.get():
            urls.append(f"{request.scheme}://{request.host}")
        self._own = {server for url in urls if url and (server := _server(url))}

    def of(self, item: Item) -> str:
        """An item's body, also where its feed gave plain text. Blocks."""
        # The parsers are large, so they load on first use.
        from ..source.html.plain import html_of
        from ..source.html.sanitise import without_addresses

        html = item.html or html_of(item.content or item.summary)
        return without_addresses(html, lambda url: _server(url) in self._own)


def _server(url: str) -> tuple[str, int | None] | None:
    """The two usual ports are one, since the plain one redirects."""
    try:
        parsed = URL(url)
        return (parsed.host or "").rstrip("."), None if parsed.port in (80, 443) else parsed.port
    except ValueError:
        return None
