"""When items of different feeds are one story."""

import re
from urllib.parse import urlsplit

from ..digest import digest

REMEMBER_SECONDS = 7 * 86400

_TRACKING = re.compile(
    r"(?:utm_\w*|at_(?:campaign|medium|link_\w+)|fbclid|[dg]clid|[gw]braid|msclkid|yclid|igshid"
    r"|mc_[ce]id|mkt_tok|ocid|cmpid|wt_mc|wt_zmc|wt\.mc_id|xtor|ns_\w+|_hs(?:enc|mi)|ncid)(?:=|$)"
    # `source=zlib` is another page.
    r"|(?:source|src|ref|from|via)=(?:rss|atom|feed)(?![a-z]{2})",
    re.IGNORECASE,
)


def story_of(link: str | None) -> int | None:
    """What the links of one story share. None for no link, and for a site's home page."""
    parts = urlsplit(link or "")
    path = parts.path.rstrip("/")
    query, fragment = _without_tracking(parts.query), _without_tracking(parts.fragment)
    if not (path or query or fragment):
        return None
    return digest(f"{parts.netloc.lower().removeprefix('www.')}{path}?{query}#{fragment}")


def _without_tracking(parameters: str) -> str:
    return "&".join(
        parameter
        for parameter in parameters.split("&")
        if parameter and not _TRACKING.match(parameter)
    )
