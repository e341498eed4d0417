"""Pictures of odds. Each has its own dark ground, so that it reads the same in either theme."""

import io
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import ceil, floor, gcd, log10

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT = 900, 560
_GROUND, _GRID, _INK, _FAINT = "#23252b", "#3d4049", "#f2f3f5", "#b5bac1"
_BAR, _WIN, _LOSE = "#7f93ff", "#46d38a", "#6b7080"
_LINES = ("#56b4e9", "#46d38a", "#f0e442", "#e69f00", "#ff7b6b", "#d98cff")
_MOST_BARS = 60
_ASCII_SIGNS = str.maketrans("−×÷", "-x/")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class _Canvas:
    def __init__(self, title: str, right_margin: int = 30) -> None:
        self.image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
        self.draw = ImageDraw.Draw(self.image)
        self.left, self.top, self.right, self.bottom = 105, 95, _WIDTH - right_margin, _HEIGHT - 60
        self.text(30, 42, title, "lm", _INK, 34)

    def text(
        self, x: float, y: float, text: str, anchor: str, colour: str = _FAINT, size: int = 32
    ) -> None:
        # The built-in font has little beyond ASCII.
        plain = text.translate(_ASCII_SIGNS).encode("ascii", "replace").decode()
        self.draw.text((x, y), plain, colour, _font(size), anchor)

    def y(self, share: float) -> float:
        return self.bottom - share * (self.bottom - self.top)

    def percent_grid(self, most: float) -> None:
        step = _round_step(most / 4)
        for line in range(int(most / step + 1e-9) + 1):
            y = self.y(line * step / most)
            self.draw.line((self.left, y, self.right, y), _GRID, 2)
            self.text(self.left - 12, y, f"{line * step * 100:.3g}%", "rm")

    def png(self) -> bytes:
        out = io.BytesIO()
        self.image.save(out, "PNG", compress_level=2)
        return out.getvalue()


def _round_step(least: float) -> float:
    unit = 10.0 ** floor(log10(least))
    return next(unit * times for times in (1, 2, 2.5, 5, 10) if unit * times >= least - 1e-12)


def distribution(
    title: str, chances: Mapping[int, float], wins: Callable[[int], bool] | None
) -> bytes:
    """Draw a bar for each total, or for each run of totals, with the winning ones in green."""
    tallest = max(chances.values())
    totals = sorted(total for total, chance in chances.items() if chance > tallest / 2000)
    spacing = gcd(*(total - totals[0] for total in totals)) or 1
    width = spacing * ceil(((totals[-1] - totals[0]) // spacing + 1) / _MOST_BARS)
    bars = [[0.0, 0.0] for _ in range((totals[-1] - totals[0]) // width + 1)]  # losing, winning
    for total in totals:
        side = 1 if wins and wins(total) else 0
        bars[(total - totals[0]) // width][side] += chances[total]
    canvas = _Canvas(title)
    most = min(max(map(sum, bars)) * 1.1, 1.0)
    canvas.percent_grid(most)
    pitch = (canvas.right - canvas.left) / len(bars)
    longest = max(len(str(totals[0])), len(str(totals[-1])))
    label_every = -int(-(longest * 18 + 14) // pitch)
    for place, (losing, winning) in enumerate(bars):
        x = canvas.left + place * pitch
        left, right = x + pitch * 0.08, x + pitch * 0.92
        for top, colour in ((losing + winning, _LOSE if wins else _BAR), (winning, _WIN)):
            if top:
                canvas.draw.rectangle((left, canvas.y(top / most), right, canvas.bottom), colour)
        if place % label_every == 0 and x + pitch / 2 + longest * 8 < _WIDTH:
            canvas.text(x + pitch / 2, canvas.bottom + 28, str(totals[0] + place * width), "mm")
    if width > spacing:
        canvas.text(canvas.right, 78, f"each bar is {width:,} totals", "rm", size=26)
    return canvas.png()


def by_level(
    title: str, levels: Sequence[int], series: Mapping[str, Sequence[float]], level: int | None
) -> bytes:
    """Draw a line for each kind of dice, named at its end. The first is the d20, in white."""
    canvas = _Canvas(title, right_margin=310)
    canvas.percent_grid(1)
    xs = [
        canvas.left + place * (canvas.right - canvas.left) / (len(levels) - 1)
        for place in range(len(levels))
    ]
    for x, each in zip(xs, levels, strict=True):
        if each == level:
            canvas.draw.line((x, canvas.top, x, canvas.bottom), _FAINT, 2)
        if (each - (level or 1)) % 2 == 0:
            canvas.text(x, canvas.bottom + 28, str(each), "mm", _INK if each == level else _FAINT)
    canvas.text(canvas.right + 30, canvas.bottom + 28, "level", "lm")
    colours = dict(zip(series, (_INK, *_LINES * 4), strict=False))
    for name in reversed(list(series)):
        points = [(x, canvas.y(chance)) for x, chance in zip(xs, series[name], strict=True)]
        canvas.draw.line(points, colours[name], 9 if colours[name] == _INK else 5, "curve")
    names = sorted(series, key=lambda name: (-series[name][-1], -sum(series[name])))
    y = canvas.top - 36.0
    for place, name in enumerate(names):
        # Level with the line's end, but below the last name and with room for those to come.
        lowest = canvas.bottom - 10 - 36 * (len(names) - 1 - place)
        y = min(max(y + 36, canvas.y(series[name][-1])), lowest)
        canvas.text(canvas.right + 14, y, name[:19], "lm", colours[name])
    return canvas.png()


def by_dice(title: str, chances: Mapping[str, float], chosen: str) -> bytes:
    """Draw a bar for each kind of dice, with the one in use in green."""
    canvas = _Canvas(title)
    left, right, pitch = 330, _WIDTH - 130, (_HEIGHT - 110) / len(chances)
    for place, (name, chance) in enumerate(chances.items()):
        y = 90 + (place + 0.5) * pitch
        half = min(pitch * 0.34, 24)
        canvas.text(left - 16, y, name[:19], "rm", _INK if name == chosen else _FAINT)
        canvas.draw.rectangle((left, y - half, right, y + half), _GRID)
        if chance:
            end = left + chance * (right - left)
            canvas.draw.rectangle((left, y - half, end, y + half), _WIN if name == chosen else _BAR)
        shown = min(max(chance, 0.001), 0.999) if 0 < chance < 1 else chance
        canvas.text(right + 14, y, f"{round(shown * 100, 1):g}%", "lm", _INK)
    return canvas.png()
