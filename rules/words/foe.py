"""The words after "vs": hit dice as monster books write them, or a level."""

import re

from rules.game.line import Foe
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word
from rules.words.cursor import Cursor
from rules.words.prose import PROSE, take_prose


def at_hit_dice(cursor: Cursor) -> bool:
    """Say whether the next words spell hit dice with "hd"."""
    kinds = [cursor.peek(ahead).kind for ahead in range(3)]
    return kinds[:2] in (["number", "hd"], ["hd", "number"]) or kinds == ["number", "signed", "hd"]


def read_opposition(
    cursor: Cursor, notes: list[str], has_own_level: bool
) -> tuple[Foe | None, list[str]]:
    """Take the words after "vs". Give the foe's rank, and the words that describe it."""
    cursor.skip(*ARTICLES)
    words = _callings(cursor, before_rank=True)
    if cursor.peek().kind in PROSE:
        words.append(take_prose(cursor).value)
        # "vs goblins 2hd" is clear, but in "vs fire level 3" the level may be the roller's.
        is_level = has_own_level and cursor.peek().kind in ("level", "ordinal")
        foe = read_foe(cursor, notes) if is_level or at_hit_dice(cursor) else None
    elif words and cursor.peek().kind == "number" and not at_hit_dice(cursor):
        foe = _level(cursor, cursor.take())
    else:
        foe = read_foe(cursor, notes)
    if foe and not words:
        words = _callings(cursor, before_rank=False)
        if cursor.peek().kind in PROSE:
            words.append(take_prose(cursor).value)
    return foe, [word for word in words if word]


def _callings(cursor: Cursor, before_rank: bool) -> list[str]:
    """Take a race and a class that describe the foe, having no level of their own."""
    length = int(cursor.peek().kind == "race")
    length += cursor.peek(length).kind == "class"
    after = [cursor.peek(length + ahead).kind for ahead in range(3)]
    is_score = after[:2] == ["number", "attribute"] and after[2] != "number"
    if not before_rank and after[0] in ("number", "level", "ordinal") and not is_score:
        return []
    return [cursor.typed(cursor.take()) for _ in range(length)]


def read_foe(cursor: Cursor, notes: list[str]) -> Foe | None:
    """Take a foe's hit dice or level, if they come next."""
    first, second = cursor.peek(), cursor.peek(1)
    if at_hit_dice(cursor):
        return _hit_dice(cursor, notes)
    if first.kind == "level" and second.kind == "number":
        cursor.at += 2
        return _level(cursor, second)
    if first.kind == "ordinal":
        cursor.at += 1 + (second.kind == "level")
        return _level(cursor, first)
    if first.kind != "number":
        return None
    if second.kind == "level" and cursor.peek(2).kind != "number":
        cursor.at += 2
        return _level(cursor, first)
    if second.kind in ("word", "name") and second.value not in ("in", "with", "wearing", "and"):
        both = first._replace(end=second.end)
        raise Refusal(
            f"Is the {cursor.typed(first)} in {cursor.quote(both)} a count, or their hit dice?",
            cursor.swap(first, f"{cursor.typed(first)}hd", "Hit dice"),
            cursor.swap(both, f"…hd {cursor.typed(second)}", label=""),
        )
    return _hit_dice(cursor, notes)


def _level(cursor: Cursor, number: Word) -> Foe:
    return Foe(cursor.whole(number, limits.LEVEL, "A foe's level"), "level")


def _hit_dice(cursor: Cursor, notes: list[str]) -> Foe:
    first = cursor.peek()
    leading = cursor.accept("hd")
    number = cursor.take()
    plus = _plus(cursor, spaced=not leading and cursor.peek(1).kind == "hd")
    trailing = not leading and cursor.accept("hd")
    rank = cursor.whole(number._replace(value=_whole_dice(number.value)), limits.LEVEL, "Hit dice")
    if plus and 0 < rank < -float(plus.value):
        raise Refusal(
            f"{cursor.quote(cursor.since(first))} is a range of hit dice. Give this foe's own.",
            cursor.swap(cursor.since(first), f"{rank}hd"),
            cursor.swap(cursor.since(first), f"{plus.value[1:]}hd"),
        )
    last_plus = None if plus or not trailing else _plus(cursor, spaced=False)
    if plus or last_plus or not number.value.isdecimal():
        could_be_modifier = last_plus or (plus and not trailing)
        hint = " For a modifier, put a space before its sign." if could_be_modifier else ""
        notes.append(f"{cursor.quote(cursor.since(first))} counts as {rank} HD.{hint}")
    return Foe(rank, "HD")


def _plus(cursor: Cursor, spaced: bool) -> Word | None:
    """Take the +1 of 3+1. After a space it is a modifier, unless "hd" is still to come."""
    gap = cursor.text[cursor.peek(-1).end : cursor.peek().start]
    return cursor.accept("signed") if spaced or not gap.strip("*") else None


def _whole_dice(number: str) -> str:
    top, slash, bottom = number.partition("/")
    if slash:
        return "0" if 0 < int(top) < int(bottom) else number
    return re.split(r"[.½¼¾]", number)[0] or "0"
