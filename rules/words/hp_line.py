"""The words of /hp: whose, and by how much."""

import re
from typing import NamedTuple

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.game.house_rules import HouseRules
from rules.text.errors import Doubt, Offer, Refusal, inside_line
from rules.text.names import matching, name_key
from rules.text.phrasing import clipped
from rules.text.tidying import fold
from rules.words import english
from rules.words.name_lists import NameList, names_at, slip_of_a_name
from rules.words.shared import CharacterNames, Shared, read_shared
from rules.words.takes import TAKES
from rules.words.vocabulary import vocabulary_of

_SIGNS = {
    **english.DIRECTIONS,
    **english.SIGN_WORDS,
    **dict.fromkeys(("take", "takes", "took", "damage", "dmg", "hit", "hurt"), "-"),
    **dict.fromkeys(("heals", "healing", "regain", "regains"), "+"),
    **dict.fromkeys(("to", "is", "set", "now", "at"), "="),
}
_ENOUGH_TO_HEAL_ANYONE = "2000"
_AMOUNT = re.compile(r"(?P<sign>[-+=]?) ?(?P<roll>\(?(?:[0-9]|d[0-9%]).*)", re.IGNORECASE)
_SCORE = re.compile(
    r"(?P<now>-?[0-9]{1,3})(?: ?/ ?(?P<full>[0-9]{1,3}))?(?: ?hp)?(?: left)?", re.IGNORECASE
)
_SECOND_AMOUNT = re.compile(r"^[0-9]+ [-+][0-9]|[,a-z] +[-+] ?[0-9]", re.IGNORECASE)
_WHOSE = re.compile(r"(?:,? (?:to|from|on|for|off)|,)? ", re.IGNORECASE)


class HpLine(NamedTuple):
    """With neither a change nor new figures, the hit points are only shown."""

    who: NameList
    shared: Shared
    sign: int = 0
    amount: Statement | None = None
    figures: tuple[int, int | None] | None = None  # now, and when unhurt


def read_hp(text: str, rules: HouseRules, characters: CharacterNames, known: list[str]) -> HpLine:
    """Read a line. `known` are the names that a word after the amount could be a slip of."""
    shared = read_shared(text, TAKES["hp"], vocabulary_of(rules), characters)
    rest = shared.rest_with_label.partition("#")[0].strip()
    lead, signs = _take_signs(rest)
    who, words = _split_names(lead, characters)
    words, more_signs = _take_signs(words)
    if shared.character:
        who = who._replace(names=(*who.names, shared.character))
    line, signs = HpLine(who, shared), signs | more_signs
    if not words and not signs:
        return line
    if words.lower() in ("full", "max"):
        return line._replace(sign=1, amount=parse_single(_ENOUGH_TO_HEAL_ANYONE))
    if not (amount := _AMOUNT.fullmatch(words)):
        _explain_a_near_miss(words, who, known)
        raise Refusal(
            f"“{clipped(words or rest, 40)}” is no amount, and no character that you can use.",
            Offer("-3"),
            Offer("Wat +1d6"),
        )
    before, _, after = shared.text.rpartition(words)
    roll = amount["roll"]
    _check_one_amount(roll, known, before + amount["sign"], after)
    if amount["sign"] or "=" in signs:
        signs = {amount["sign"] or "="}
    elif ("/" in roll or roll.lower().endswith("left")) and _SCORE.fullmatch(roll):
        signs = {"="}
    signs = signs or {_SIGNS[it] for it in roll.lower().split() if it in _SIGNS} - {"="}
    if len(signs) != 1:
        ways = {"=": f"Set to {roll}", "-": f"Lose {roll}", "+": f"Heal {roll}"}
        offers = (Offer(f"{before}{sign}{roll}{after}", label) for sign, label in ways.items())
        raise Doubt(f"Is “{clipped(roll, 40)}” lost, healed, or what is left?", *offers)
    if signs == {"="}:
        return line._replace(figures=_figures(roll))
    number, _, note = roll.partition(" ")
    if attribute := rules.named["attribute"].get(fold(note)):
        label = Offer(f"{before}{amount['sign']}{number} # {note}{after}", "It is only a label")
        raise _not_hit_points(attribute, ("-" if signs == {"-"} else "+") + number, who, label)
    with inside_line(before=before + amount["sign"], after=after):
        return line._replace(
            sign=-1 if signs == {"-"} else 1, amount=parse_single(roll, with_note=True)
        )


def _not_hit_points(attribute: str, change: str, who: NameList, label: Offer) -> Refusal:
    """Refuse "-2 str", which /char set can do for one character and a plain number."""
    is_one = not who.is_everyone and len(who.names) + len(who.people) <= 1
    line = f"{who.text}, {attribute} {change}".strip(", ")
    offer = Offer(line, f"Change {attribute.upper()}", command="char set", quiet=True)
    return Refusal(
        f"/hp changes only hit points. /char set changes {attribute.upper()}, by a number.",
        *([offer] if is_one and change[1:].isdecimal() else []),
        label,
    )


def _explain_a_near_miss(words: str, who: NameList, known: list[str]) -> None:
    """Refuse "dead", and the name of a character that is another player's."""
    if words.lower() in ("dead", "dies", "down", "killed", "slain"):
        zero = Offer(f"{who.text} =0".strip(), "Set to 0")
        raise Refusal("That is no amount. A character's death is /char set dead.", zero)
    if who.is_empty and (named := matching(words.partition(" ")[0], known, name_key)):
        raise Refusal(
            f"Only the GM or its player can change {named[0]}'s hit points. Roll the amount with "
            "/roll, for them to enter."
        )


def _check_one_amount(roll: str, known: list[str], before: str, after: str) -> None:
    """Refuse a second amount, and ask about a name that would otherwise be only a label."""
    if _SECOND_AMOUNT.search(roll):
        raise Refusal("Give one amount to a line. Several names can share it: Hilda, Wat -2")
    amount, _, note = roll.partition(" ")
    for word in note.split():
        if word.istitle() or slip_of_a_name(word, known):
            label = Offer(
                f"{before}{amount} # {note} {after}".replace("# #", "#"), "It is only a label"
            )
            raise Refusal(
                f"Is “{word}” a name? Names go first, and must be ones that you can use.", label
            )


def _take_signs(words: str) -> tuple[str, set[str]]:
    """Take words such as "heal" and "takes" off the front."""
    signs = set()
    while (first := words.partition(" ")[0].lower()) in _SIGNS:
        signs.add(_SIGNS[first])
        words = words[len(first) :].strip()
    return words, signs


def _split_names(words: str, characters: CharacterNames) -> tuple[NameList, str]:
    """Take the names that start a line, or else those that end it."""
    if words[:1].isalpha() or words.startswith("<@"):
        who = names_at(words, 0, characters)
        if not who.is_empty:
            return who, words[who.end :].strip(" ,:")
    for link in _WHOSE.finditer(words[:200]):
        who = names_at(words, link.end(), characters)
        if who.end == len(words) and not who.is_empty:
            return who, words[: link.start()]
    return NameList(), words


def _figures(words: str) -> tuple[int, int | None]:
    if not (score := _SCORE.fullmatch(words)) or score["full"] in ("0", "00", "000"):
        raise Refusal("Hit points are set to a number, such as 7, or 7/12 with their maximum.")
    return int(score["now"]), int(score["full"]) if score["full"] else None
