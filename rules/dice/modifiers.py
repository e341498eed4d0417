"""Reading the modifiers that follow a dice term, and refusing those that cannot work."""

import re
from typing import Any, Literal

from rules.dice.tree import FAR, Dice, Explode, Keep, Modifiers, Reroll, build, overlap
from rules.text.errors import Offer, Refusal

_TEST = r"(?:[<>]=?|==?)?-?[0-9]+"
_TOUCHING_TEST = r"(?:(?:[<>]=?|==?)-?)?[0-9]+"
_MODIFIER = re.compile(
    rf"""(?P<explode>!!|!p(?![lh])|!)(?P<explode_on>{_TOUCHING_TEST})?
    | (?P<reroll>rr|ro|r)(?P<reroll_on>{_TOUCHING_TEST})?
    | (?P<keep>k[hl]?|d[hl]?|p[hl])(?P<number>[0-9]+)?
    | (?P<clamp>min?|max?)(?P<bound>[0-9]+)
    | (?P<count>cs|t|f)(?P<count_on>{_TOUCHING_TEST})""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# After a space, only what cannot be the start of a word counts: "k3" does, and "rod" does not.
_SPACED = re.compile(
    rf" (?=(?:k[hl]?|d[hl]?|p[hl]|r[ro]?)(?![a-z'])|(?:min?|max?|cs|t|f){_TEST})",
    re.IGNORECASE | re.ASCII,
)
_SECOND_DIE = re.compile(r" (d(?:%|(?!1(?![0-9]))[0-9]+))", re.IGNORECASE)
_STYLES: dict[str, Literal["extra", "compound", "penetrate"]] = {
    "!": "extra",
    "!!": "compound",
    "!p": "penetrate",
}
SPELLINGS = (
    "k3 keeps, d1 drops, r1 rerolls, ! explodes, min2 and max5 clamp, t7 counts, "
    "adv and dis roll two d20"
)


def read_modifiers(text: str, at: int, dice: Dice) -> tuple[Dice, int]:
    """Add the modifiers that start at a position to the dice, and say where they end."""
    found: dict[str, Any] = {}
    written = dice.text
    while text[at : at + 1] not in "+-*)":
        match = _MODIFIER.match(text, at)
        if not match and _SPACED.match(text, at):
            _refuse_second_die(text, at)
            match = _MODIFIER.match(text, at + 1)
        if not match:
            break
        field, value = _meaning(match, dice)
        if field == "keep" and field in found and _drop_opposite_ends(found[field], value):
            value = found[field]._replace(other_end=value.number)
        elif field in found:
            raise Refusal(f"“{written}{match[0]}” has two modifiers of one kind. {SPELLINGS}.")
        found[field] = value
        written += match[0].lower()
        at = match.end()
    if found:
        dice = build(
            Dice, (written, *dice[1:4], build(Modifiers, map(found.get, Modifiers._fields)))
        )
        _check(dice)
    return dice, at


def _drop_opposite_ends(first: Keep, second: Keep) -> bool:
    return first.drop and second.drop and first.highest != second.highest and not first.other_end


def _refuse_second_die(text: str, at: int) -> None:
    if second := _SECOND_DIE.match(text, at):
        before, after = text[:at], text[at + 1 :]
        raise Refusal(
            f"“{second[1]}” needs a sign before it. To drop dice, write dl and how many.",
            Offer(f"{before} + {after}", "Add them"),
            Offer(f"{before}; {after}", "Roll them apart"),
        )


def _meaning(match: re.Match[str], dice: Dice) -> tuple[str, Any]:
    if word := match["keep"]:
        word = word.lower()
        drop = word[0] != "k"
        highest = word[-1] == "h" or word == "k"
        return "keep", build(Keep, (int(match["number"] or 1), highest, drop, 0))
    if word := match["explode"]:
        faces = _faces(match["explode_on"] or str(dice.sides), "=")
        return "explode", Explode(faces, _STYLES[word.lower()])
    if word := match["reroll"]:
        return "reroll", Reroll(_faces(match["reroll_on"] or "1", "="), word.lower() == "rr")
    if word := match["clamp"]:
        return "floor" if word[1] in "iI" else "ceiling", _small(match["bound"])
    word = match["count"].lower()
    faces = _faces(match["count_on"], {"t": ">=", "f": "<=", "cs": "="}[word])
    return "misses" if word == "f" else "hits", faces


def _small(digits: str) -> int:
    if len(digits) > 7:
        raise Refusal("A modifier's number can have at most 7 digits.")
    return int(digits)


def _faces(test: str, usual_sign: str) -> range:
    digits = test.lstrip("<>=")
    sign, face = test[: -len(digits)] or usual_sign, _small(digits)
    if sign[0] == "<":
        return range(-FAR, face + (sign == "<="))
    if sign[0] == ">":
        return range(face + (sign == ">"), FAR)
    return range(face, face + 1)


def _check(dice: Dice) -> None:
    assert dice.modifiers
    reroll, explode, floor, ceiling, keep, hits, misses = dice.modifiers
    problem = ""
    if keep and (keep.number == 0 or (not explode and keep.number + keep.drop > dice.number)):
        problem = f"cannot {'drop' if keep.drop else 'keep'} {keep.number} of {dice.number} dice"
    elif keep and keep.other_end and keep.number + keep.other_end >= dice.number:
        problem = "would drop every die"
    elif floor is not None and ceiling is not None and floor > ceiling:
        problem = "has its minimum above its maximum"
    elif misses and not hits:
        problem = "counts failures but not successes: add them, as in t7"
    elif explode and dice.fudge:
        problem = "explodes Fudge dice, which have no top face"
    elif reroll or explode or hits:
        problem = _trigger_problem(dice, dice.modifiers)
    if problem:
        raise Refusal(f"“{dice.text}” {problem}.")


def _trigger_problem(dice: Dice, modifiers: Modifiers) -> str:
    reroll, explode, _, _, _, hits, misses = modifiers
    ending, exploding = dice.resting_faces()
    if not ending:
        return "would never stop rolling"
    style = explode.style if explode else None
    lowest = modifiers.clamp(dice.faces[0] - (style == "penetrate"))
    highest = modifiers.clamp(FAR - 1 if style == "compound" else dice.faces[-1])
    counts = [faces for faces in (hits, misses) if faces]
    if (
        (reroll and not overlap(reroll.faces, dice.faces))
        or (explode and not exploding)
        or not all(overlap(faces, range(lowest, highest + 1)) for faces in counts)
    ):
        return "waits for a face that it can never show. To test the total, put a space first"
    return ""
