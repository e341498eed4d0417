"""Deciding which word a number belongs to, and refusing one that belongs to none."""

from rules.text.errors import Refusal
from rules.text.tokens import Word
from rules.words.cursor import Cursor
from rules.words.prose import PROSE, as_prose


def number_after(cursor: Cursor, word: Word) -> Word:
    """Take the number that a word needs."""
    if number := cursor.accept("number"):
        return number
    raise needs_number(cursor, word)


def needs_number(cursor: Cursor, word: Word) -> Refusal:
    """Refuse a word that lacks its number."""
    pattern = cursor.swap(word, f"{cursor.typed(word)} …", label="")
    return Refusal(f"{cursor.quote(word)} needs a number.", pattern, *as_prose(cursor, word))


def is_class_level(cursor: Cursor, has_level: bool) -> bool:
    """Say whether a number follows the class just taken as its level, and not as in "12 dex"."""
    if cursor.peek().kind != "number":
        return False
    has_own_score = cursor.peek(2).kind == "number" and not cursor.comma_before(2)
    if cursor.peek(1).kind != "attribute" or cursor.comma_before(1) or has_own_score:
        return True
    words = cursor.words[cursor.at :]
    for place, word in enumerate(words):
        is_foes = any(near.kind == "versus" for near in words[max(place - 2, 0) : place])
        has_level |= word.kind == "level" and not is_foes
    return not (has_level or cursor.comma_before(0))


def own_roll(cursor: Cursor, word: Word) -> int:
    """Take the total after "rolled"."""
    cursor.skip("a", "an")
    number = number_after(cursor, word)
    total = first = cursor.whole(number, range(1, 1000), "A roll")
    while cursor.peek().kind == "signed" and cursor.peek().start == cursor.peek(-1).end:
        total += cursor.whole(cursor.take(), range(-99, 100), "A die")
    if cursor.peek(-1) is not number:
        whole = cursor.since(number)
        raise Refusal(
            f"Is {cursor.quote(whole)} your dice added up, or a roll and a modifier?",
            cursor.swap(whole, str(total), f"Rolled {total}"),
            cursor.swap(number, f"{first} ", "A modifier"),
        )
    return total


def leftover(cursor: Cursor, word: Word, attribute: str | None) -> Refusal:
    """Refuse the number just taken, with the likely readings. The attribute still lacks a score."""
    before = cursor.peek(-2)
    if cursor.mode == "sheet" and before.kind in PROSE:
        return Refusal(
            f"A sheet has no place for {cursor.quote(before._replace(end=word.end))}. It holds "
            "scores, level, armour, items, and a class and a race from the house rules."
        )
    guesses = []
    if cursor.mode in ("check", "save") and word.value.isdecimal():
        guesses = [f"+{word.value}", f"-{word.value}"]
        if cursor.peek().kind not in PROSE:
            guesses += [f"{name} {word.value}" for name in (attribute, "level") if name]
    if cursor.peek(-3).kind == "versus":  # vs ogre 4+1
        whole = word._replace(end=cursor.peek().end) if cursor.peek().start == word.end else word
        hit_dice = cursor.swap(whole, f"{cursor.typed(whole)}hd")
        return Refusal(
            f"Is {cursor.quote(whole)} the foe's hit dice?", hit_dice, cursor.to_label(whole)
        )
    return Refusal(
        f"I can't tell what {cursor.quote(word)} belongs to.",
        *(cursor.swap(word, guess) for guess in guesses),
        *as_prose(cursor, word),
    )
