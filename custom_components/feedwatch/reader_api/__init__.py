"""The way in for reader apps: the Google Reader API, as its clients use it."""

from homeassistant.core import HomeAssistant, callback

from .passwords import async_setup_passwords
from .view import ReaderView


@callback
def async_setup_reader_api(hass: HomeAssistant) -> None:
    """Serve it. It opens only to an app password."""
    async_setup_passwords(hass)
    hass.http.register_view(ReaderView())
