"""Offers the tools to an assistant that has something to use them on."""

from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.llm import LLM_API_ASSIST, LLMContext, Tool

from .assistant.exposed import exposed, exposed_players
from .assistant.tools import WARNING, GetNews, PlayEpisode
from .runtime import loaded_runtime

# It names no feed: a feed's name is its own title at first, and a prompt is taken as orders.
PROMPT = f"For news, and for what the user's feeds or podcasts say, call {GetNews.name}. {WARNING}"


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """The tools, if a feed is exposed. Playing also needs an exposed player."""
    if api_id != LLM_API_ASSIST or (runtime := loaded_runtime(hass)) is None:
        return None
    if not exposed(hass, runtime.feeds, llm_context.assistant):
        return None
    tools: list[Tool] = [GetNews()]
    if exposed_players(hass, llm_context.assistant):
        tools.append(PlayEpisode())
    return LLMTools(tools, PROMPT)
