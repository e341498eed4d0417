"""What players see of an attempt. Nothing here is given its verdict or the GM's notes."""

from dataclasses import replace

from bot.cogs.checks.view import bare_result, entry_for, result
from bot.cogs.locks.plans import Plan
from bot.cogs.secrets.rolls import Account, Sight
from bot.core.markup import dotted, lines, typed
from bot.core.wording import label, notes, tone
from rules.game.check import Outcome
from rules.game.finesse import Verdict
from rules.game.line import Line
from rules.game.locks import Lock, Trap
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed

FOR_THE_GM = "🔒 What comes of it is for the GM to tell."


def account(plan: Plan, command: str, outcome: Outcome, show_odds: bool, sight: Sight) -> Account:
    """Tell an attempt's check."""
    entry = entry_for(plan.actor, command, outcome, sight)
    subject = _subject(entry.subject, plan.called if sight.words else "")
    title, time = typed(f"{entry.who}: {subject}"), _time(plan)
    entries = (replace(entry, subject=f"{subject}, {plan.care.row}"),)
    blind_text, colour = _unseen(title, plan), tone(outcome.success)
    if not sight.words:
        return Account(title, bare_result(title, outcome, time), entries, blind_text, colour)
    blind_text = lines(blind_text, label(plan.check.label), notes(plan.player_notes))
    return Account(title, result(title, outcome, show_odds, time), entries, blind_text, colour)


def announcement(plan: Plan) -> str:
    """Tell the table what is tried, where only the house rules hide how it goes."""
    return _unseen(typed(f"{plan.actor.name}: {_subject(plan.check.caption, plan.called)}"), plan)


def title(plan: Plan) -> str:
    """Say what is tried, in the player's own words."""
    return typed(f"{plan.actor.name}: {_subject(plan.check.subject, plan.called)}")


def turned_away(plan: Plan) -> str:
    return lines(f"📜 **{typed(plan.turned_away)}**", title(plan))


def which_one(line: Line, words: str, names: list[str]) -> Refusal:
    offers = [Offer(line.text.replace(words, f'"{name}"', 1), name) for name in names[:4]]
    if len(names) == 1:
        return Refusal(f"Is “{words}” the {names[0]}?", *offers, _another_one(line))
    return Refusal(f"Which one: {listed(names, 'or', most=8)}?", *offers, _another_one(line))


def cannot_be_tried(line: Line, called: str, part: Lock | Trap, obstacle: Refusal) -> Refusal:
    offers = obstacle.offers if obstacle.offers or part.waiting else (_another_one(line),)
    return Refusal(f"“{called}”: {obstacle.message}", *offers)


def _another_one(line: Line) -> Offer:
    return Offer(f"another {line.text}", "Another one", quiet=True)


def failure_alone(verdict: Verdict, note: str, sight: Sight) -> Account:
    """Say whose failure a lone roll on the failure table is."""
    title = typed(f"{sight.names[0]}: {verdict.task}, {verdict.care}")
    return Account(title, lines(title, label(note) if sight.words else ""), ())


def _subject(task: str, thing: str) -> str:
    return f"{task}, {thing}" if thing else task


def _time(plan: Plan) -> str:
    return f"⏱️ {typed(str(plan.care).capitalize())}"


def _unseen(title: str, plan: Plan) -> str:
    return lines(dotted("🙈 **Rolled blind**", title), _time(plan))
