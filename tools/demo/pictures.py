"""Landscapes drawn from a seed, so that the demo's items have pictures without a download."""

import math
import random
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageOps

WIDTH, HEIGHT = 1440, 640
RIDGES = 4
# The sky's top, the horizon, the sun or moon, and the nearest ridge.
PALETTES = {
    "dawn": ("#5b6fb5", "#ffc9a3", "#fff4d6", "#33305c"),
    "day": ("#4aa3df", "#d9f0f7", "#fffbe6", "#1f6b4a"),
    "dusk": ("#6b2d6b", "#ff9a56", "#ffe9b0", "#2b1636"),
    "night": ("#0b1030", "#35508f", "#f2f4ff", "#070a1c"),
    "sea": ("#7cc6e8", "#eef9f6", "#ffffff", "#0d4f78"),
    "autumn": ("#f0b95a", "#fdf0cf", "#ffffff", "#7a3318"),
}


def landscape(seed: str, palette: str) -> bytes:
    """Return a PNG of a sky, a sun and ridges that fade into the horizon."""
    chance = random.Random(seed)
    top, horizon, sun, ground = PALETTES[palette]
    gradient = Image.linear_gradient("L").resize((WIDTH, HEIGHT))
    image = ImageOps.colorize(gradient, top, horizon, whitepoint=170)
    draw = ImageDraw.Draw(image)
    for _ in range(90 if palette == "night" else 0):
        draw.circle(
            (chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT)), chance.randint(1, 4), sun
        )
    draw.circle((chance.uniform(480, 960), chance.uniform(170, 300)), chance.uniform(55, 90), sun)
    for ridge in range(RIDGES):
        level = HEIGHT * (0.52 + 0.11 * ridge)
        outline = _ridge(chance, level, 10 if palette == "sea" else 45)
        colour = _blend(horizon, ground, (ridge + 1) / RIDGES)
        draw.polygon([(0, HEIGHT), *outline, (WIDTH, HEIGHT)], colour)
    png = BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _ridge(chance: random.Random, level: float, height: float) -> list[tuple[float, float]]:
    waves = [(height / n, chance.uniform(120, 220) / n, chance.uniform(0, 7)) for n in (1, 2, 4)]
    return [
        (x, level + sum(size * math.sin(x / length + phase) for size, length, phase in waves))
        for x in range(0, WIDTH + 1, 4)
    ]


def _blend(first: str, second: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)
