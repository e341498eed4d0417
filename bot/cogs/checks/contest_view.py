"""Contests: who won and why, then each round, then each side's sum."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.checks import view
from bot.cogs.secrets.rolls import Account, Sight
from bot.core.markup import dotted, lines, person, typed
from bot.core.reply import Tone
from bot.core.wording import icon, label, notes, number
from bot.storage.records import Contest, Entry, Side
from rules.game.check import Check, Outcome
from rules.game.contest import Bout, Round, Sides, measure
from rules.game.line import Line
from rules.text import limits
from rules.words.mentions import without_mention

_HEADING = "⚔️ **Contest**"


def challenge(state: Contest, words: Sequence[Line]) -> str:
    """Show a contest that is waiting for someone to answer."""
    names = [typed(side.name) if side.check else person(side.player or "") for side in state.sides]
    subjects = (it.task or (it.attribute or next(iter(it.scores), "")).upper() for it in words)
    # Whoever is challenged should see any figures that were typed for them, before they roll.
    terms = (
        f"For {name}: {typed(without_mention(line.text)[0].strip(' ,'))}"
        for name, side, line in zip(names, state.sides, words, strict=True)
        if not side.check and replace(line, person=None).changes_the_odds
    )
    return lines(_waiting(state, names, " vs ".join(dict.fromkeys(subjects))), *terms)


def hidden_challenge(state: Contest) -> str:
    """Show a hidden contest that is waiting. It names only people, as typed names may be secret."""
    mentioned = (it.player if it.was_asked or not it.check else None for it in state.sides)
    return _waiting(state, [person(player or state.starter) for player in mentioned], "")


def _waiting(state: Contest, names: list[str], about: str) -> str:
    due = (name for name, side in zip(names, state.sides, strict=True) if not side.check)
    heading = dotted(_HEADING, " vs ".join(names), typed(about))
    return lines(heading, f"Waiting for {' and '.join(due)} to press Roll.")


def answered(state: Contest, is_hidden: bool) -> str:
    """Show a challenge that has been answered."""
    return dotted(_HEADING, "" if is_hidden else typed(" vs ".join(it.name for it in state.sides)))


def account(state: Contest, bout: Bout, sight: Sight) -> Account:
    """Tell the rounds that have just been rolled."""
    sides, title = state.checks, typed(" vs ".join(sight.names))
    entries = tuple(_entry(state, bout, place, sight) for place in (0, 1))
    colour: Tone = "plain" if bout.winner is None else "success"
    blind_text = f"🙈 **Rolled blind** · {title}"
    if not sight.words:
        return Account(title, _bare_result(sight.names, bout), entries, blind_text, colour)
    text, brief = _result(sight.names, sides, bout.rounds, state.rounds)
    remarks = notes(sides[0].notes + sides[1].notes)
    blind_text = lines(blind_text, label(sides[0].label or sides[1].label), remarks)
    return Account(title, text, entries, blind_text, colour, brief)


def _entry(state: Contest, bout: Bout, place: int, sight: Sight) -> Entry:
    side, check = state.sides[place], state.checks[place]
    has_won = None if bout.winner is None else bout.winner == place
    verdict = {None: "undecided", True: "won", False: "lost"}[has_won]
    totals = " ".join(str(one.outcomes[place].total) for one in bout.rounds)
    entry = Entry(
        side.player or state.starter,
        sight.names[place],
        "contest",
        f"{verdict}, {totals or 'no roll'} on {check.dice}",
        subject="contest",
        dice=str(check.dice),
        total=totals,
        success=has_won,
    )
    if not sight.words:
        return entry
    own = "" if check.own_roll is None else " (own dice)"
    return replace(
        entry,
        summary=f"{entry.summary}{own}, needed {check.target}",
        subject=f"contest, {check.subject}",
        label=check.label,
        working=view.working(check),
        target=check.target,
        d20s=totals if side.player and check.dice.sides == 20 and not own else None,
    )


def _bare_result(names: Sequence[str], bout: Bout) -> str:
    """Show who won and the last round's dice, but nothing that tells of a side's target."""
    if bout.winner is None:
        return "🤝 **Nobody wins**"
    rolls = dotted(*map(_roll, names, bout.rounds[-1].outcomes))
    return lines(f"🏆 **{typed(names[bout.winner])} wins**", f"🎲 {rolls}")


def _result(
    names: Sequence[str], sides: Sides, rounds: Sequence[Round], played: int
) -> tuple[str, str]:
    """Show the rounds that follow those already played. Give the whole text, and a brief one."""
    head = lines(
        _headline(names, sides, rounds, played),
        label(dotted(*(side.label for side in sides))),
    )
    numbered = played or len(rounds) > 1
    shown = [
        f"{f'Round {number}:' if numbered else '🎲'} " + dotted(*map(_roll, names, one.outcomes))
        for number, one in enumerate(rounds, played + 1)
    ]
    foot = lines(*map(_sum, names, sides), notes(dict.fromkeys(sides[0].notes + sides[1].notes)))
    return lines(head, *shown, foot), lines(head, *shown[-1:], foot)


def _headline(names: Sequence[str], sides: Sides, rounds: Sequence[Round], played: int) -> str:
    if not rounds:
        return "🤝 **Neither side can ever win**, so nothing is rolled"
    last = rounds[-1]
    if last.winner is None:
        if played + len(rounds) >= limits.CONTEST_ROUNDS:
            return f"🤝 **A draw**, after {limits.CONTEST_ROUNDS} rounds"
        why = "both failed" if last.reason == "both failed" else "an exact tie"
        return f"🤝 **Stalemate**: {why}, so it goes to another round"
    head = f"🏆 **{typed(names[last.winner])} wins**"
    if last.reason == "alone":
        return f"{head}\nAs the only one to succeed"
    values = [measure(it.check, it.total or 0, last.reason) for it in last.outcomes]
    if last.reason == "low roll":
        return f"{head}\nBy the lower roll, {-max(values)} to {-min(values)}"
    by = {"margin": "the greater margin", "score": "the higher score", "roll": "the higher roll"}
    return f"{head}\nBy {by[last.reason]}, {number(max(values))} to {number(min(values))}"


def _roll(name: str, outcome: Outcome) -> str:
    natural = " natural" if outcome.check.is_natural(outcome.total or 0) else ""
    own = "" if outcome.faces else " (own dice)"
    return f"{typed(name)}{natural} **{outcome.total}**{own} {icon(outcome.success)}"


def _sum(name: str, side: Check) -> str:
    needs = (
        f"needs **{number(side.target)}**{' or more' * side.rolls_high} on {view.dice_name(side)}"
    )
    subject = "" if side.kind == "attribute" else f", {side.subject},"
    return f"{typed(name + subject)} {needs}: {typed(view.working(side))}"


def outlook(sides: Sequence[Side]) -> str:
    """Say on a button what a contest would be."""
    return " vs ".join(view.outlook(side.check) if side.check else "?" for side in sides)
