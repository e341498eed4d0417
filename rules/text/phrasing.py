"""Small pieces of sentences: lists, counts, signs and suggestions."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from rules.text.tidying import fold

ONE_TO_TEN = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the known word that was most likely meant."""
    by_fold = {fold(name): name for name in known}
    best = process.extractOne(
        fold(word), list(by_fold), scorer=fuzz.ratio, score_cutoff=100 * cutoff
    )
    return by_fold[best[0]] if best else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Give a sentence that suggests the likeliest word, or else lists the first few."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean “{match}”?"
    return f"Choose from {listed(names, 'or', most=20)}." if names else ""


def listed(items: Iterable[str], last: str = "and", most: int = 100) -> str:
    """Join items as a sentence does."""
    names = list(items)
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    """Write a modifier with its sign."""
    return f"{number:+}".replace("-", "−")


def clipped(text: str, length: int) -> str:
    """Shorten text to a length, showing that it was cut."""
    return text if len(text) <= length else text[: length - 1] + "…"
