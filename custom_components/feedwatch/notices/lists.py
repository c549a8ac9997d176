"""Lists in dialogs and repairs."""

from collections.abc import Sequence

from ..core.settings import MAX_FEEDS
from .messages import as_markdown


def as_list(lines: Sequence[str]) -> str:
    """Lines as a list in Markdown, with room for every feed. They stay text."""
    more = ["\N{HORIZONTAL ELLIPSIS}"] if len(lines) > MAX_FEEDS else []
    return "\n".join(f"- {as_markdown(line)}" for line in (*lines[:MAX_FEEDS], *more))
