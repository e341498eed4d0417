"""What a settled attempt does to its lock or trap, and to its rogue."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core import wording
from bot.core.context import Context
from bot.core.markup import dotted
from bot.storage import characters, things
from bot.storage.records import Entry, Secret
from rules.game.attacks import hurt_character
from rules.game.locks import Lock, after_ruling


def take_effect(context: Context, secret: Secret) -> str:
    """Change whatever is still waiting on a result. Describe any harm to the rogue."""
    verdict = secret.verdict
    if not (verdict and (attempt := verdict.attempt)):
        return ""
    if verdict.thing:
        thing = things.find(context.db, secret.game, verdict.thing)
        part = thing.part(verdict.task) if thing else None
        if not (thing and part and part.waiting == secret.id):
            return ""
        # A result told aloud is known to whoever knew of the try.
        told_to = {"reveal": None, "whisper": (attempt.rogue,)}
        hearers = told_to.get(secret.settled or "", part.known_to)
        changed = replace(after_ruling(part, verdict.ruling, attempt), known_to=hearers)
        things.save(context.db, secret.game, thing.with_part(verdict.task, changed))
        if isinstance(part, Lock) and verdict.ruling == "success" and verdict.lifts_stumps:
            things.record_picked(context.db, secret.game, attempt.rogue, part.kind, attempt.moment)
    if not verdict.damage_dealt or verdict.save:
        return ""
    return hurt(context, {attempt.rogue: verdict.damage_dealt}).get(attempt.rogue, "")


def hurt(context: Context, damage: Mapping[str, int]) -> dict[str, str]:
    """Take a trap's damage from some characters, by their ids. Describe each one's change."""
    described, changed, entries = {}, [], []
    for victim in characters.with_ids(context.db, context.game, damage) if damage else ():
        old, rules = victim.sheet, context.rules
        new, wound = hurt_character(old, damage[victim.id], rules, context.dice)
        described[victim.id] = dotted(wording.hp_change(old, new), wording.wound(wound, rules))
        if new != old:
            changed.append(replace(victim, sheet=new))
            change = f"hit points {old.hp} → {new.hp} (a trap)"
            entries.append(Entry(victim.player, old.name, "char", change, "player", "sheet"))
    characters.save_sheets(context.db, changed)
    context.note(*entries)
    return described
