"""Notes on a sheet's line that may have been meant as more than notes."""

import re

from rules.game.house_rules import HouseRules
from rules.text.errors import Offer, Refusal
from rules.text.names import name_key
from rules.words import english
from rules.words.labels import as_a_label, unmarked
from rules.words.shared import CharacterNames, name_end
from rules.words.sheet_line import SheetLine

_DICE_FOR_SCORES = re.compile(r"[2-9]d6(?! ?[x*×]| gp| gold)\S*")
_PAYING = re.compile(r"\b(?:paid|pays?|spent|spends?|gave|gives?|lent)\b", re.IGNORECASE)
_HANDING_OVER = ("play", "played", "give", "hand", "over", "belongs", "owned", "run", "player")


def _unmarked_notes(text: str, line: SheetLine) -> list[str]:
    plain = re.split(r"(?i)#|\bnotes?\b", unmarked(text))[0]
    return [it for it in line.amendment.notes if it in plain]


def _as_a_note(text: str, note: str) -> Offer:
    return as_a_label(text, note, "It is only a note", quiet=True)


def ask_about_a_later_name(
    text: str, line: SheetLine, changed: str, characters: CharacterNames
) -> None:
    """Ask about "hp 3 for Wat", which would change another character."""
    for note in _unmarked_notes(text, line):
        name = re.sub(r"(?i)^(?:for|to|on) ", "", note)
        if name_end(name, 0, characters, whole=False) != len(name):
            continue
        if name_key(changed) in characters().containing(name):
            continue
        if (line.name and name != note) or _PAYING.search(text):
            continue  # "Wat, retainer for Pete" and "paid 10 gp to Wat"
        if line.name:
            raise Refusal("Change one character at a time.", _as_a_note(text, note))
        moved = Offer(f"{name}, {text.replace(note, '', 1)}", f"Change {name}", quiet=True)
        raise Refusal(f"Is this for {name}? The name goes first.", moved, _as_a_note(text, note))


def check_the_mention_stands_apart(text: str, line: SheetLine) -> None:
    """Refuse "plans to kill @joe", which would give Joe the sheet, and that note with it."""
    if not line.person or not line.amendment.notes:
        return
    clause = re.split(r"[,;]", text.partition("<@")[0])[-1].lower().split()
    said = [it for it in clause if it not in english.SHEET_FILLERS]
    noted = " ".join(line.amendment.notes).lower().split()
    is_in_a_note = said and said[-1] in noted and said[-1] not in _HANDING_OVER
    if is_in_a_note or re.search(r"(?i)\bnotes?\b", text.partition("<@")[0]):
        raise Refusal(
            "A mention says whose sheet it is, and they can then read its notes. Put it first or, "
            "in a note, write the name without an @."
        )


def ask_about_other_dice(text: str, line: SheetLine, rules: HouseRules) -> None:
    """Refuse "4d6 drop lowest" on a character that is to be rolled."""
    for note in _unmarked_notes(text, line):
        dice = _DICE_FOR_SCORES.match(note)
        if dice and dice[0] != rules.attribute_dice:
            raise Refusal(
                f"Scores are rolled on {rules.attribute_dice} here. A GM can change that with "
                "/rules set attribute_dice 4d6kh3.",
                _as_a_note(text, note),
            )
