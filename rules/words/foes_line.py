"""Monsters that join a fight, under the rule for leftovers: a name must have an end."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Self

from rules.text.errors import Offer, Refusal
from rules.text.names import monster_key, singular
from rules.text.tidying import tidy
from rules.words import english
from rules.words.grammar import Foreign, Understood, grammar
from rules.words.names import has_an_end, likely_lengths
from rules.words.scope import Scope
from rules.words.secrecy_words import word_of_secrecy
from rules.words.slots import quoted
from rules.words.stat_line import StatLine, read_monsters

_JOINING = re.compile(
    r"(?:(?:add|start|(?:a )?fight|with|vs\.?|against|also|another) )+", re.IGNORECASE
)
_PUBLICLY = re.compile(r"publicly\b,? ", re.IGNORECASE)


@grammar()
class FoesLine(Foreign):
    foes: tuple[StatLine, ...] = ()

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        return bool(text.strip())

    @classmethod
    def phrases(cls, scope: Scope) -> Iterable[str]:
        return scope.monsters()

    @classmethod
    def understand(cls, text: str, scope: Scope) -> Understood[Self]:
        line = cls._of(tidy(text), scope)
        known = set(map(monster_key, scope.monsters()))
        strangers = [it for it in line.foes if monster_key(it.name) not in known]
        run_on = [it for it in strangers if not _is_surely_a_name(it, line.text)]
        left_over = [words for it in line.foes for words in it.left_over]
        # An unknown name with no figures is more likely another order, such as "is over".
        used = 0 if any(not it.stats for it in strangers) else len(text.split())
        if not (run_on or left_over):
            return Understood([line], line if used else None, used=used)
        text = line.text
        for words in left_over:
            text = tidy("".join(text.rsplit(words, 1))).strip(" ,")
        readings = []
        for other in _with_likely_names(text, run_on[0], known) if run_on else [text]:
            with suppress(Refusal):
                readings.append(cls._of(other, scope))
        return Understood(readings or [line], None, " … ".join(left_over), used)

    @classmethod
    def _of(cls, text: str, scope: Scope) -> Self:
        if not _PUBLICLY.match(text):
            _refuse_secrecy(text)
        words = _PUBLICLY.sub("", text, count=1) if _PUBLICLY.match(text) else text
        words = words[found.end() :] if (found := _JOINING.match(words)) else words
        return cls(text=text, foes=tuple(read_monsters(words, scope.rules)))


def _is_surely_a_name(foe: StatLine, text: str) -> bool:
    words = foe.typed_name.split()
    if quoted(foe.typed_name) in text or foe.is_printed:
        return True
    # Several of them end at their plural, so "4 orcs attack" has run on.
    has_run_on = foe.count not in (None, "1") and _plural_in(words) not in (0, len(words))
    return has_an_end(foe.typed_name, foe.typed_name == text) and not (
        has_run_on and words[-1].islower() and "of" not in words and "at" not in words
    )


def _plural_in(words: list[str]) -> int:
    """Count the words up to the first plural, or give 0 if there is none."""
    return next((at for at, it in enumerate(words, 1) if singular(it) != it), 0)


def _with_likely_names(text: str, foe: StatLine, known: set[str]) -> Iterator[str]:
    words = foe.typed_name.split()
    stretches = (
        words[start:end] for start in range(len(words)) for end in range(len(words), start, -1)
    )
    familiar = [it for it in stretches if monster_key(" ".join(it)) in known][:1]
    lengths = (_plural_in(words) if foe.count not in (None, "1") else 0, *likely_lengths(words))
    for name in (*familiar, *(words[:it] for it in lengths if it)):
        yield text.replace(foe.typed_name, quoted(" ".join(name)), 1)


def _refuse_secrecy(text: str) -> None:
    """Refuse "secretly" anywhere, and "blind" or "warden" unless it is in a name or a stat line."""
    word = word_of_secrecy(text)
    if word and word.lower() in english.SECRECY_ADJECTIVES | english.FOR_THE_GM:
        stands_apart = re.search(rf"^{word}(?:,| [0-9])|[0-9,)] {word}$", text)
        word = word if stands_apart else None
    if word:
        raise Refusal(
            f"The table sees a fight's card, so “{word}” cannot hide it.",
            Offer(tidy(text.replace(word, "", 1)).strip(" ,"), "Post the card", quiet=True),
        )
