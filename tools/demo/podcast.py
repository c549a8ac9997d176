"""The demo's podcast, whose episodes are chimes made from a seed."""

import math
import random
import wave
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from io import BytesIO

from ..harness import Document, Feed, FeedServer, Item
from .pictures import landscape

NAME = "Tide Tables"
EPISODES = {
    "Why the bell buoy rings in a calm": (
        "<p>A swell from a storm a thousand miles away can reach the harbour on the stillest "
        "morning of the year. We row out to the buoy to hear it arrive.</p>"
        "<p>Also in this episode: how the bell is tuned, and who paints it each spring.</p>"
    ),
    "A night with the lifeboat crew": "<p>Two call-outs, a lost dog and a great deal of tea.</p>",
    "The last net makers": "<p>Three sisters still knot every mesh by hand.</p>",
    "Reading the sky": "<p>Which old weather rhymes hold, and which only rhyme.</p>",
}
SAMPLES_A_SECOND = 8000
NOTES_HZ = (262, 294, 330, 392, 440, 523)
SECONDS = 90


def serve_podcast(server: FeedServer) -> str:
    """Serve a weekly podcast, and return its address."""
    cover = server.serve("/cover.png", Document(landscape(NAME, "sea"), "image/png"))
    episodes = [
        Item(
            title,
            notes,
            image=cover,
            audio=server.serve(f"/episode-{number}.wav", partial(_chimes, title)),
            published=datetime.now(UTC) - timedelta(weeks=number, minutes=85),
        )
        for number, (title, notes) in enumerate(EPISODES.items())
    ]
    return server.serve("/podcast.xml", Feed(NAME, episodes).document)


def _chimes(seed: str) -> Document:
    notes = random.Random(seed).choices(NOTES_HZ, k=SECONDS)
    sound = BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 1, SAMPLES_A_SECOND, 0, "NONE", ""))
        writer.writeframes(b"".join(map(_chime, notes)))
    # A browser seeks only in what a server offers in parts.
    return Document(sound.getvalue(), "audio/wav", headers={"Accept-Ranges": "bytes"})


@cache
def _chime(hertz: int) -> bytes:
    times = (sample / SAMPLES_A_SECOND for sample in range(SAMPLES_A_SECOND))
    return bytes(round(128 + 40 * math.exp(-5 * t) * math.sin(math.tau * hertz * t)) for t in times)
