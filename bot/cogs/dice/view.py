"""Dice as they fell, and what the notation was taken to mean."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.secrets.rolls import Account, Sight
from bot.core.actor import Actor
from bot.core.markup import dotted, lines, typed
from bot.core.wording import icon, label, notes, tone
from bot.storage.records import Entry
from rules.dice.parser import without_labels
from rules.dice.roller import Rolled, Throw
from rules.dice.tree import FAR, Dice, Statement
from rules.text import limits
from rules.text.phrasing import clipped


def roll_line(rolled: Rolled) -> str:
    """Show one result: its total, then the expression with each die."""
    statement, total, throws, success = rolled
    between = statement.between
    if "[" in statement.text:  # only a [label] can hold a person's own words
        between = tuple(map(typed, between))
    shown = between[0]
    for place, term in enumerate(statement.terms):
        throw = throws[place]
        if term.modifiers:
            faces: object = _marked(throw, term)
        else:
            faces = throw[0][0] if term.number == 1 else str(throw[0])[1:-1]
        shown = f"{shown}{term.text} ({faces}){between[place + 1]}"
    if statement.note:
        shown += f" · {typed(statement.note)}"
    if success is None:
        return f"🎲 **{total}** ← {shown}"
    return f"{icon(success)} **{total}**, {'success' if success else 'failure'} ← {shown}"


def _marked(throw: Throw, term: Dice) -> str:
    faces, dropped, exploded, replaced = throw
    shown = str(faces)[1:-1].split(", ")
    for place in exploded:
        shown[place] += "!"
    if term.modifiers and (hits := term.modifiers.hits):
        shown = [
            f"**{text}**" if face in hits else text for face, text in zip(faces, shown, strict=True)
        ]
    for place in dropped:
        shown[place] = f"~~{shown[place].strip('*')}~~"
    for place, old in reversed(replaced):
        shown[place] = f"~~{old}~~ {shown[place]}"
    return ", ".join(shown)


def result(who: str, results: Sequence[Rolled], *more: str) -> tuple[str, str]:
    """Show a command's results. Give the whole text, and a brief one with only the totals."""
    statements = _statements(results)
    readings = dict.fromkeys(text for statement in statements for text in reading(statement))
    first, *others = map(roll_line, results)
    rolls = [who, first, *others] if others else [dotted(first, who)]
    whole = lines(*rolls, notes(readings), *more)
    asked = clipped("; ".join(statement.text for statement in statements), 200)
    return whole, lines(who, f"🎲 {_totals(results)} ← {typed(asked)}", *more)


def account(
    actor: Actor, command: str, subject: str, results: Sequence[Rolled], remarks: str, sight: Sight
) -> Account:
    """Tell a command's results."""
    who, statements = sight.names[0], _statements(results)
    success = results[0].success if len(results) == 1 else None
    totals = " ".join(str(rolled.total) for rolled in results)
    dice = "; ".join(f"{it.repeats}x {it.text}" if it.repeats > 1 else it.text for it in statements)
    entry = Entry(
        actor.player, who, command, "", dice=without_labels(dice), total=totals, success=success
    )
    if not sight.words:
        text = dotted(f"🎲 {_totals(results)}", typed(who))
        return Account(typed(who), text, (entry,), tone=tone(success))
    note = dotted(*(statement.note for statement in statements))
    summary = f"{totals} on {dice}"
    entry = replace(entry, summary=summary, subject=subject, label=note, d20s=_d20s(results))
    title = typed(f"{who}: {subject}" if subject else who)
    text, brief = result(title, results, remarks)
    blind_text = lines(dotted("🙈 **Rolled blind**", typed(dice)), label(note), remarks)
    return Account(title, text, (entry,), blind_text, tone(success), brief, roll_line(results[0]))


def _statements(results: Sequence[Rolled]) -> list[Statement]:
    """List what was asked for, with a repeated roll once."""
    return list({id(rolled.statement): rolled.statement for rolled in results}.values())


def _totals(results: Sequence[Rolled]) -> str:
    return ", ".join(
        f"**{it.total}**" + ("" if it.success is None else f" {icon(it.success)}") for it in results
    )


def reading(statement: Statement) -> list[str]:
    """Say in words what each modifier and comparison was taken to mean."""
    readings = [
        f"{term.text}: {', '.join(_steps(term))}." for term in statement.terms if term.modifiers
    ]
    if not statement.terms:
        readings.append("No dice were thrown. A twenty-sided die is d20.")
    if statement.comparison:
        signs = {"<": "under", "<=": "at most", "=": "exactly", ">=": "at least", ">": "over"}
        against = statement.comparison.against
        other = against if isinstance(against, int) else "the other side"
        readings.append(f"The total must be {signs[statement.comparison.sign]} {other}.")
    return readings


def _steps(term: Dice) -> list[str]:
    assert term.modifiers
    reroll, explode, floor, ceiling, keep, hits, misses = term.modifiers
    steps = []
    if reroll:
        steps.append(f"reroll {_span(reroll.faces)} {'every time' if reroll.until else 'once'}")
    if explode:
        how = {
            "extra": "rolls another die",
            "compound": "adds another roll to that die",
            "penetrate": "rolls another die, at 1 less",
        }
        steps.append(f"each {_span(explode.faces)} {how[explode.style]}")
    if floor is not None:
        steps.append(f"raise each die to at least {floor}")
    if ceiling is not None:
        steps.append(f"lower each die to at most {ceiling}")
    if keep:
        end = "highest" if keep.highest else "lowest"
        steps.append(
            f"{'drop' if keep.drop else 'keep'} the {end}"
            + (f" {keep.number}" if keep.number > 1 else "")
        )
    if keep and keep.other_end:
        count = f" {keep.other_end}" if keep.other_end > 1 else ""
        steps[-1] += f" and the {'lowest' if keep.highest else 'highest'}{count}"
    if hits:
        steps.append(f"count the dice that show {_span(hits)}")
    if misses:
        steps.append(f"take one off for each {_span(misses)}")
    return steps


def _span(faces: range) -> str:
    if faces.stop == FAR:
        return f"{faces.start} or more"
    return f"{faces.stop - 1} or less" if faces.start == -FAR else str(faces.start)


def _d20s(results: Sequence[Rolled]) -> str | None:
    """List the d20s as they fell, dropped ones too, from terms that do not change their faces."""
    thrown = [
        face
        for rolled in results
        for term, (faces, *_) in zip(rolled.statement.terms, rolled.throws, strict=True)
        if term.sides == 20 and not (term.modifiers and term.modifiers.changes_faces)
        for face in faces
    ]
    return " ".join(map(str, thrown[: limits.REPEATS])) or None
