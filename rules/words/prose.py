"""Words that mean nothing to the rules: echoed, unless they look like a slip."""

from rules.durations import UNITS
from rules.errors import Offer, Refusal
from rules.text import ARTICLES
from rules.words.cursor import Cursor
from rules.words.tokens import Word

PROSE = ("word", "name", "mark", "tag")
_FILLERS = ARTICLES | {"and", "with", "using", "for", "in", "wearing", "taking", "spending", "on"}
_NEGATIONS = ("no", "not", "non", "without")
_NEGATABLE = ("armor", "class", "race", "skill", "niche", "secrecy", "care", "oil", "rung", "shift")


def take_prose(cursor: Cursor, is_person: bool = False) -> Word:
    """Take a run of prose as one word whose value is its text, or "" if it only joins others."""
    run = []
    while cursor.peek().kind in PROSE:
        word = cursor.take()
        if not (is_person and cursor.typed(word)[0].isupper()):
            check_prose(cursor, word)
        run.append(word)
    if run[-1].value in _NEGATIONS and cursor.peek().kind in _NEGATABLE:
        both = run[-1]._replace(end=cursor.peek().end)
        raise Refusal(
            f"I would read {cursor.quote(both)} as {cursor.quote(cursor.peek())}.",
            cursor.swap(both, "", "Leave it out"),
        )
    while run and run[-1].value in _FILLERS and cursor.peek().kind not in ("end", "label"):
        if len(run) > 1 and cursor.typed(run[-1]) == "A":  # door A
            break
        run.pop()
    if not run:
        return cursor.peek(-1)._replace(value="")
    whole = run[0]._replace(end=run[-1].end)
    return whole._replace(value=cursor.typed(whole))


def check_prose(cursor: Cursor, word: Word) -> None:
    """Refuse a word that was probably meant to count."""
    if word.kind in ("name", "tag"):
        return
    if any(letter.isdigit() for letter in word.value):
        raise Refusal(f"Write {cursor.quote(word)} with the digits 0 to 9.", cursor.to_label(word))
    if word.value == "@":
        raise Refusal("To mention someone, type @ and pick them from Discord's list.")
    if word.kind == "mark":
        return
    is_unit = word.value in UNITS and word.value not in ("second", "turn") and len(word.value) > 2
    if is_unit and cursor.mode in ("thing", "attempt"):
        raise Refusal(f"{cursor.quote(word)} needs a number in digits before it, as in 5 min.")
    if meant := cursor.vocabulary.slip_for(word.value, cursor.mode):
        raise Refusal(
            f"I don't know {cursor.quote(word)}. Did you mean “{meant}”?",
            cursor.swap(word, meant),
            *as_prose(cursor, word),
        )


def as_prose(cursor: Cursor, word: Word) -> list[Offer]:
    """Offer the line with the word last taken marked as mere words: a label, or part of a name."""
    if cursor.mode in ("sheet", "fail"):
        return []
    if cursor.mode != "thing":
        return [cursor.to_label(word)]
    first, last = -1, -1
    while cursor.peek(first - 1).kind in PROSE:
        first -= 1
    while cursor.peek(last + 1).kind in PROSE:
        last += 1
    name = cursor.peek(first)._replace(end=cursor.peek(last).end)
    return [cursor.swap(name, f'"{cursor.typed(name)}"', "It is the name")]
