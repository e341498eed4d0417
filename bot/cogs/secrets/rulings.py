"""Carrying a settled result through to its lock or trap."""

from dataclasses import replace

from bot.core.context import Context
from bot.storage import things
from bot.storage.records import Secret, Verdict
from rules.game.locks import Lock, Trap, lock_after, trap_after


def after(part: Lock | Trap, verdict: Verdict) -> Lock | Trap:
    """Give a lock or a trap as a verdict leaves it."""
    assert verdict.attempt
    if isinstance(part, Lock):
        return lock_after(part, verdict.ruling, verdict.attempt)
    return trap_after(part, verdict.ruling)


def apply(context: Context, secret: Secret) -> None:
    """Change the lock or trap that is waiting on a result, if one still is."""
    verdict = secret.verdict
    if not (verdict and verdict.thing and verdict.attempt):
        return
    thing = things.find(context.db, secret.game, verdict.thing)
    part = thing and thing.part(verdict.task)
    if not (thing and part and part.waiting == secret.id):
        return
    # A result told aloud is known to whoever knew of the try.
    hearers = {"reveal": None, "whisper": (verdict.attempt.rogue,)}
    changed = replace(
        after(part, verdict), known_to=hearers.get(secret.settled or "", part.known_to)
    )
    things.save(context.db, secret.game, thing.with_part(verdict.task, changed))
    if isinstance(part, Lock) and verdict.ruling == "success":
        things.record_picked(
            context.db, secret.game, verdict.attempt.rogue, part.kind, verdict.attempt.moment
        )
