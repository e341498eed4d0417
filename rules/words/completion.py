"""Finishing the word that is being typed."""

from collections.abc import Iterable

from rules.text.tidying import fold

_LONGEST_PHRASE = 4


def completions(typed: str, phrases: Iterable[str]) -> list[str]:
    """Give whole lines: what was typed, with its last words finished in each possible way."""
    if "#" in typed:
        return []
    words = typed.split()
    folded = [(fold(phrase), phrase) for phrase in phrases]
    if not words or typed[-1] in " ,":
        said = f" {fold(typed)} "
        fresh = (phrase for key, phrase in folded if f" {key} " not in said)
        return [" ".join([*words, phrase]) for phrase in fresh]
    lines = []
    for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        kept, begun = words[:-length], fold(" ".join(words[-length:]))
        lines += [" ".join([*kept, phrase]) for key, phrase in folded if key.startswith(begun)]
    return list(dict.fromkeys(lines))
