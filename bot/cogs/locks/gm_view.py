"""Locks and traps, as the GM sees them."""

from dataclasses import replace

from bot.cogs.locks.plans import Plan
from bot.core.markup import dotted, lines, typed
from bot.core.wording import notes
from bot.storage.records import Entry
from rules.game.finesse import Verdict
from rules.game.house_rules import HouseRules
from rules.game.ladder import rung_name
from rules.game.locks import Lock, Thing, Trap
from rules.text.phrasing import clipped, counted


def part_line(thing: Thing, part: Lock | Trap, rules: HouseRules) -> str:
    """Show a lock or a trap on one line."""
    dice = part.difficulty
    if isinstance(part, Lock):
        stumped = f"has stumped {counted(len(part.stumped), 'rogue')}" if part.stumped else ""
        own = dotted(
            part.kind and f"kind {typed(part.kind)}", "oiled" if part.oiled else "", stumped
        )
    else:
        own = dotted(part.damage and f"damage {typed(part.damage)}", _save(part))
    state = "no trap" if isinstance(part, Trap) and part.is_absent else part.state
    return dotted(
        f"{'🔒' if isinstance(part, Lock) else '🪤'} **{typed(thing.name)}**: {state}",
        typed(f"{rung_name(dice, rules)} {dice}".strip()) if dice else "",
        own,
        f"met as “{typed(thing.public_name)}”" if thing.public_name not in ("", thing.name) else "",
        "⏳ waiting for you" if part.waiting else "",
        part.note and f"📝\xa0{typed(clipped(part.note, 120))}",
    )


def would_be(verb: str, thing: Thing, part: Lock | Trap, rules: HouseRules) -> str:
    return f"{verb} {part_line(thing, replace(part, note=''), rules)}"


def _save(trap: Trap) -> str:
    """Give a trap's save, with what its words were taken to do to the damage."""
    if not (trap.save and trap.damage):
        return trap.save and f"save {typed(trap.save)}"
    effects = {None: "the damage comes first", 1: "it halves the damage", 0: "it stops the damage"}
    return f"save {typed(trap.save)} ({effects[trap.after_a_save(2)]})"


def trap_warning(plan: Plan, rules: HouseRules) -> str:
    """Warn of an armed trap under the lock that is tried."""
    thing = plan.thing
    if plan.task == "lock" and thing and thing.trap and thing.trap.is_armed:
        return (
            f"⚠️ **There is an armed trap under this lock.** {part_line(thing, thing.trap, rules)}"
        )
    return ""


def remarks(plan: Plan) -> str:
    """Give the GM's own note on what is tried, and how its name was read."""
    note = f"📝 {typed(plan.part.note)}" if plan.part and plan.part.note else ""
    save = plan.part.save if isinstance(plan.part, Trap) else ""
    return lines(save and f"🛡️ If it springs: save {typed(save)}", note, notes(plan.gm_notes))


def lost_note(old: Lock | Trap, kept: str = "") -> str:
    """Show a note one last time, if it has been replaced or removed."""
    return f"The note was: {typed(old.note)}" if old.note not in ("", kept) else ""


def entries(verdict: Verdict) -> tuple[Entry, ...]:
    """Describe the dice behind a verdict for the log."""
    found = []
    if table := verdict.table:
        summary = f"{table.symbol}, {table.face} on the {verdict.care.row} row"
        entry = Entry(None, "Failure table", "fail", summary, subject=verdict.task)
        found.append(replace(entry, dice="1d6", total=str(table.face)))
    if verdict.damage is not None:
        total = str(verdict.damage)
        found.append(Entry(None, "Trap", "damage", "", dice=verdict.damage_dice, total=total))
    return tuple(found)
