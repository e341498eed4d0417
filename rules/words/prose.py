"""Words that mean nothing to the rules: echoed, unless they look like a slip."""

from rules.text.durations import UNITS
from rules.text.errors import Offer, Refusal
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word
from rules.text.typos import HOW_TO_HIDE, SECRET_WORDS
from rules.words.cursor import Cursor

PROSE = ("word", "name", "mark", "tag")
_FILLERS = ARTICLES | {"and", "with", "using", "for", "in", "wearing", "taking", "spending", "on"}
_EDGES = {
    **dict.fromkeys(("adv", "advantage"), "easier"),
    **dict.fromkeys(("dis", "disadv", "disadvantage"), "harder"),
}
NEGATIONS = ("no", "not", "non", "without")
_NEGATABLE = ("armor", "class", "race", "skill", "niche", "secrecy", "care", "oil", "rung", "shift")


def take_prose(cursor: Cursor, is_person: bool = False) -> Word:
    """Take a run of prose as one word whose value is its text, or "" if it only joins others."""
    run = []
    while cursor.peek().kind in PROSE:
        word = cursor.take()
        if not (is_person and cursor.typed(word)[0].isupper()):
            check_prose(cursor, word)
        run.append(word)
    if run[-1].value in NEGATIONS and cursor.peek().kind in _NEGATABLE:
        both = run[-1]._replace(end=cursor.peek().end)
        raise Refusal(
            f"I would read {cursor.quote(both)} as {cursor.quote(cursor.peek())}.",
            cursor.swap(both, "", "Leave it out"),
        )
    following = cursor.peek()
    if run[-1].value == "the" and following.kind in ("rung", "niche") and cursor.mode == "check":
        said = run[-1]._replace(end=following.end)
        raise Refusal(
            f"Is {cursor.quote(following)} how hard this is, or only a description?",
            cursor.swap(said, cursor.typed(following), "How hard it is"),
            cursor.swap(said, f"[{cursor.typed(said)}]", "It is only a label"),
        )
    check_ending(cursor, run)
    while run and run[-1].value in _FILLERS and cursor.peek().kind not in ("end", "label"):
        if len(run) > 1 and cursor.typed(run[-1]) == "A":  # door A
            break
        run.pop()
    if not run:
        return cursor.peek(-1)._replace(value="")
    whole = run[0]._replace(end=run[-1].end)
    return whole._replace(value=cursor.typed(whole))


def check_ending(cursor: Cursor, run: list[Word]) -> None:
    """Refuse prose that ends in what another bot, or another command, would take as an order."""
    ending = " ".join(word.value for word in run[-2:])
    said = run[-2]._replace(end=run[-1].end) if ending in SECRET_WORDS and run[1:] else run[-1]
    if cursor.mode == "sheet":
        return
    said = next((word for word in run if word.value == "secretly"), said)
    if SECRET_WORDS & {ending, said.value}:
        choices = (cursor.swap(said, word) for word in ("blind", "private"))
        raise Refusal(
            f"{cursor.quote(said)} would not hide this roll. {HOW_TO_HIDE}",
            *choices,
            *as_prose(cursor, said),
        )
    if said.value in _EDGES:
        message = f"There is no {cursor.quote(said)} here. The nearest is “{_EDGES[said.value]}”."
        raise Refusal(message, cursor.swap(said, _EDGES[said.value]), *as_prose(cursor, said))
    if cursor.mode == "check" and (said.value == "save" or ending == "saving throw"):
        said = said if said.value == "save" else run[-2]._replace(end=said.end)
        save = Offer(cursor.swap(said, "").line, "Make it a save", command="save")
        raise Refusal("A save always adds your level, so it has its own command.", save)


def doubt_about(cursor: Cursor, first: Word, plainly: str) -> Refusal | None:
    """Give the question to ask if the words just taken carry on a sentence: "the old wizard"."""
    back = -1
    while cursor.peek(back).start > first.start:
        back -= 1
    said = cursor.since(first)
    while cursor.peek(back - 1).value in ARTICLES and cursor.peek(back - 2).kind in PROSE:
        back -= 1
    before = cursor.peek(back - 1)
    is_plain = (
        before.value in _FILLERS
        or cursor.comma_before(back)
        or cursor.typed(said).lower().startswith(("in ", "wearing ", "armo", "no "))
    )
    if before.kind not in ("word", "name") or is_plain or cursor.mode not in ("check", "save"):
        return None
    if plainly:
        offers = [cursor.swap(said, plainly, "Mine"), cursor.to_label(said)]
    else:
        own = Offer(f"{cursor.typed(said)} {cursor.swap(said, '').line}", "Mine")
        offers = [own, cursor.swap(said, f"vs {cursor.typed(said)}", "The foe's")]
    return Refusal(f"Is {cursor.quote(said)} yours, in place of what your sheet says?", *offers)


def check_prose(cursor: Cursor, word: Word) -> None:
    """Refuse a word that was probably meant to count."""
    if word.kind in ("name", "tag"):
        return
    if any(letter.isdigit() for letter in word.value):
        raise Refusal(f"Write {cursor.quote(word)} with the digits 0 to 9.", cursor.to_label(word))
    if word.value == "@":
        raise Refusal("To mention someone, type @ and pick them from Discord's list.")
    if word.kind == "mark" or word.value in SECRET_WORDS:
        return
    if word.value in ("plus", "minus"):
        sign, number = "+" if word.value == "plus" else "-", cursor.accept("number")
        fixed = [cursor.swap(cursor.since(word), sign + number.value)] if number else []
        raise Refusal(f"Write a modifier with its sign, as in {sign}2.", *fixed)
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
