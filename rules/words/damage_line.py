"""The grammars of a blow: its damage alone, and an attack that first rolls to hit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from rules.game.line import Edge, Modifier
from rules.game.monsters import ascending
from rules.text.tokens import Word
from rules.words import english
from rules.words.check_line import EDGE, ROLLED
from rules.words.grammar import RolledFor, grammar
from rules.words.kinds import MODIFIER, Dice, Flag, Pattern, Typed
from rules.words.reading import Reading, any_of
from rules.words.scene import Monsters, Named
from rules.words.scope import Scope
from rules.words.slots import Guess, Kind, slot

_DAMAGE = ("damage", "dmg")
_TO_DAMAGE = (*_DAMAGE, "to damage", "to dmg")
_TO_HIT = ("to hit", "to attack")
_TO_BOTH = tuple(
    f"{hit}{link}{it}" for hit in _TO_HIT for link in (" and ", " & ", "/") for it in _TO_DAMAGE
)
_SAYS_WHAT_FOR = any_of(*_TO_DAMAGE, *_TO_HIT)


class Weapon(NamedTuple):
    name: str
    plus: int = 0  # written beside it, which may be its magic


class _Weapon(Kind[Weapon]):
    """A weapon, as in "sword +1" or "+1 sword"."""

    lexicon, form = ("weapon", "modifier"), "sword"

    def match(self, reading: Reading) -> Weapon | None:
        plus = self._plus(reading) if reading.follows(1).kind == "weapon" else 0
        if not (weapon := reading.accept("weapon")):
            return None
        return Weapon(weapon.value, plus or (self._plus(reading) if reading.follows().end else 0))

    def _plus(self, reading: Reading) -> int:
        word = reading.peek()
        if (
            word.kind != "modifier"
            or word.value.reason
            or _SAYS_WHAT_FOR.match(reading.body, word.end + 1)
        ):
            return 0
        return int(reading.take().value.value)

    def write(self, value: Weapon) -> str:
        return f"{value.name} {value.plus:+}" if value.plus else value.name


class _WeaponsDice(Dice):
    """Any dice but the d20, which is the roll to hit."""

    def match(self, reading: Reading) -> str | None:
        roll = super().match(reading)
        return roll if roll and not re.match(r"1?d20\b", roll) else None


def _factor(found: re.Match[str], _: Reading) -> str | Guess[str]:
    if found[1]:
        return f"*{found[1]}"
    return (
        Guess("*2")
        if found[0].lower().startswith("crit")
        else english.MULTIPLIERS[found[0].lower()]
    )


FACTOR = Pattern(
    rf"(?:[x×] ?([0-9]{{1,2}})|{'|'.join(sorted(english.MULTIPLIERS, key=len, reverse=True))})\b",
    _factor,
    lambda it: "halved" if it == "/2" else f"x{it[1:]}",
    "doubled",
)


@grammar("label", own_words="damage dmg", also_finds=("names", "edge"))
class DamageLine(RolledFor):
    weapon: Weapon | None = slot(_Weapon(), after=("", "with", "using", "w"))
    size: str | None = slot(Typed("size"), before=("", "weapon"))
    dice: str | None = slot(_WeaponsDice(), before=("", *_DAMAGE))
    more_dice: tuple[str, ...] = slot(_WeaponsDice(signs="+", needs_sign=True), many=True)
    bonuses: tuple[Modifier, ...] = slot(MODIFIER, before=("", *_TO_DAMAGE), many=True)
    backstab: bool = slot(Flag("backstab", "backstabs", "backstabbing", "back stab"), offered=True)
    is_thrown: bool = slot(Flag("thrown", "throw", "throws", "throwing", "hurl", "hurls", "hurled"))
    factor: str | None = slot(FACTOR)

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        """Add the reading in which a character who is named strikes the blow."""
        named = [it for it in unused if it.kind == "characters" and len(it.value.names) == 1]
        if self.character or not (
            named and reading.scope.characters().matching(named[0].value.names[0])
        ):
            return [self]
        theirs = replace(self, character=named[0].value.names[0])
        return [theirs, self] if named[0] in reading.words[:2] else [self, theirs]


def _ac(found: re.Match[str], reading: Reading) -> int:
    ac = int(found["ac"] or found["first"])
    if found["other"]:
        return max(ac, int(found["other"]))
    return ac if found[0].lower().startswith("aac") else ascending(ac, reading.rules)


_AC = Pattern(
    r"(?:a?ac ?(?P<ac>-?[0-9]{1,2})\b|(?P<first>-?[0-9]{1,2}) ?ac\b(?! ?-?[0-9]))"
    r"(?: ?\[(?P<other>[0-9]{1,2})\])?",
    _ac,
    lambda it: f"ac {19 - it} [{it}]" if it >= 10 else f"aac {it}",
    "ac 6",
)
_OWN_ROLL = re.compile(r"\b(?:nat(?:ural)?|got(?: an?)?) ?(20|1?[0-9])\b", re.IGNORECASE)


@grammar(own_words="attack attacks", also_finds=("names",))
class AttackLine(DamageLine):
    target: Named | None = slot(Monsters(), after=("", "at", "on", "vs", "against"))
    ac: int | None = slot(_AC, after=("", "vs", "against"))
    bonuses: tuple[Modifier, ...] = slot(
        MODIFIER, after=_DAMAGE, before=_TO_DAMAGE, needs_link=True, many=True
    )
    to_both: tuple[Modifier, ...] = slot(MODIFIER, before=_TO_BOTH, needs_link=True, many=True)
    to_hit: tuple[Modifier, ...] = slot(MODIFIER, before=_TO_HIT, many=True)
    edge: Edge | None = slot(EDGE, after=("", "with", "at"))
    rolled: int | None = slot(ROLLED, after=("", "i"))

    def is_meant(self, scope: Scope) -> bool:
        """In a fight, a GM's line is the monsters' unless it has "as" or an AC."""
        return bool(self.character or self.person or self.ac is not None) or not (
            scope.is_gm() and scope.groups()
        )

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        """Add each kind of monster, where words that were not understood may be the target."""
        lines = super().readings(reading, unused)
        if own_roll := unused and not self.rolled and _OWN_ROLL.search(reading.body):
            lines.insert(0, replace(lines[0], rolled=int(own_roll[1])))
        if not (self.weapon or self.dice) and any(it.value == "with" for it in unused):
            lines.append(
                replace(lines[0], dice=reading.rules.combat.usual_damage)
            )  # "with a torch"
        if not unused or self.target or self.ac is not None:
            return lines
        groups = enumerate(reading.scope.groups())
        return lines + [replace(lines[0], target=Named(at, it.kind.name)) for at, it in groups]
