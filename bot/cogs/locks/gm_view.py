"""Locks and traps, as the GM sees them."""

from dataclasses import replace

from bot.cogs.locks.plans import Plan
from bot.core.markup import dotted, lines, typed
from bot.core.wording import notes
from bot.storage.records import Entry
from rules.game.finesse import NO_TRAP, Verdict
from rules.game.house_rules import HouseRules
from rules.game.ladder import rung_name
from rules.game.locks import Lock, Thing, Trap
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.phrasing import clipped, counted

_EFFECTS = {
    None: "the damage comes first",
    "for half": "it halves the damage",
    "negates": "it stops the damage",
}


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


def trap_line(thing: Thing, rules: HouseRules) -> str:
    if not thing.trap or thing.trap.is_absent:
        return f"🔎 **{typed(thing.name)}**: {NO_TRAP}"
    return part_line(thing, thing.trap, rules)


def would_be(verb: str, thing: Thing, part: Lock | Trap, rules: HouseRules) -> str:
    return f"{verb} {part_line(thing, replace(part, note=''), rules)}"


def _save(trap: Trap) -> str:
    if not (trap.save and trap.damage):
        return trap.save and f"save {typed(trap.save)}"
    return f"save {typed(trap.save)} ({_EFFECTS[trap.save_effect]})"


def trap_warning(plan: Plan, rules: HouseRules) -> str:
    """Warn of an armed trap under the lock that is tried."""
    if plan.task == "lock" and plan.thing and plan.thing.has_an_armed_trap:
        return f"⚠️ **There is an armed trap under this lock.** {trap_line(plan.thing, rules)}"
    return ""


def remarks(plan: Plan) -> str:
    """Return the GM's own note on what is tried, and how its name was read."""
    note = f"📝 {typed(plan.part.note)}" if plan.part and plan.part.note else ""
    save = plan.part.save if isinstance(plan.part, Trap) else ""
    return lines(save and f"🛡️ If it springs: save {typed(save)}", note, notes(plan.gm_notes))


def how_it_was_read(task: str, thing: Thing, called: str) -> tuple[str, ...]:
    if not (thing.lock or thing.trap):
        return (f"“{thing.name}” is new: nothing by that name was prepared.",)
    said = [f"You know it as “{thing.name}”."] if name_key(called) != thing.key else []
    if not thing.part(task) and not (task == "trap" and thing.is_prepared):
        said.append(f"“{thing.name}” had no {task} prepared, so this one is new.")
    return tuple(said)


def which_is(words: str, warning: str, has_more: bool) -> str:
    hint = "If it is none of these, press Refuse and use /lock show." if has_more else ""
    return lines(f"Which is “{typed(words)}”?", warning, hint)


def would_tell(thing: Thing, obstacle: Refusal) -> str:
    return f"If it is **{typed(thing.name)}**, they are told: {typed(obstacle.message)}"


def twin_note(thing: Thing, obstacle: Refusal) -> str:
    return f"Someone has tried “{thing.name}” in secret. If this is the same: {obstacle.message}"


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
