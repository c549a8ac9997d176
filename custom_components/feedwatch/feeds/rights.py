"""Who may do what to a feed. A call with no user, as from an automation, may do all."""

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import Unauthorized


async def async_require_admin(hass: HomeAssistant, context: Context | None) -> None:
    """Raise Unauthorized for a user who is no administrator."""
    if context and context.user_id:
        user = await hass.auth.async_get_user(context.user_id)
        if not (user and user.is_admin):
            raise Unauthorized(context)


async def async_require_control(hass: HomeAssistant, context: Context) -> None:
    """Raise Unauthorized for a read-only user, whom Home Assistant lets press no button either."""
    if context.user_id:
        user = await hass.auth.async_get_user(context.user_id)
        if not (user and user.permissions.access_all_entities(POLICY_CONTROL)):
            raise Unauthorized(context)
