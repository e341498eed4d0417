"""Locks and traps that remember: who may try them, and what each ruling does to them."""

from dataclasses import field, replace
from typing import Final, Literal, TypeAlias

from rules.game.ladder import CheckDice
from rules.game.rule_values import Symbol
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.values import frozen

LockState: TypeAlias = Literal["locked", "open", "stiff", "jammed"]
TrapState: TypeAlias = Literal["armed", "disarmed", "jammed", "sprung"]
SaveEffect: TypeAlias = Literal["for half", "negates"]
Ruling: TypeAlias = Symbol | Literal["success"]
# Who knows how a lock or a trap stands: one of these, or the rogues who were told in private.
EVERYONE: Final = None
NOBODY: Final = ()
_MOST_NICKNAMES = 5
_WAITING = "The last try at this is waiting for the GM. Nobody rolls until it is settled."


@frozen
class Try:
    """One rogue's attempt. Moments only put attempts in order."""

    rogue: str
    level: int
    moment: int


@frozen
class Lock:
    """A lock. `waiting` names the hidden result that the GM has yet to settle."""

    state: LockState = "locked"
    difficulty: CheckDice | None = None
    kind: str = ""
    note: str = ""
    oiled: bool = False
    stumped: dict[str, Try] = field(default_factory=dict)
    waiting: str | None = None
    known_to: tuple[str, ...] | None = EVERYONE


@frozen
class Trap:
    """A trap. `waiting` names the hidden result that the GM has yet to settle."""

    state: TrapState = "armed"
    difficulty: CheckDice | None = None
    damage: str = ""
    note: str = ""
    waiting: str | None = None
    known_to: tuple[str, ...] | None = EVERYONE
    save: str = ""  # the words of the save that it calls for
    # It stands for a try at a prepared thing with no trap, so that players cannot tell.
    is_absent: bool = False
    save_effect: SaveEffect | None = None  # with none, the damage comes whatever the save

    def after_a_save(self, damage: int) -> int | None:
        """Return the damage that a successful save leaves, if it lessens it."""
        if self.save_effect == "for half":
            return min(damage, max(1, damage // 2))
        return 0 if self.save_effect else None

    @property
    def is_armed(self) -> bool:
        return self.state == "armed" and not self.is_absent


def obstacle_to_picking(
    lock: Lock, rogue: str, level: int, last_picked: int | None
) -> Refusal | None:
    """Return why a rogue may not try a lock, if they may not.

    `last_picked` is the moment at which this rogue last opened a lock of the same kind.
    """
    if lock.waiting:  # first, since its state would give the result away
        return Refusal(_WAITING)
    if lock.state == "open":
        return Refusal("That lock is already open.")
    if lock.state == "jammed":
        return Refusal("That lock is jammed for good. Find another way.")
    failed = lock.stumped.get(rogue)
    if failed and level <= failed.level and (last_picked or 0) < failed.moment:
        return Refusal(
            f"That lock has you stumped. Try again at level {failed.level + 1}, or after picking "
            "another of its kind. Others may try."
        )
    return None


def obstacle_to_disarming(trap: Trap) -> Refusal | None:
    if trap.waiting:
        return Refusal(_WAITING)
    return None if trap.state == "armed" else Refusal(f"That trap is already {trap.state}.")


def told_in_private(part: Lock | Trap) -> tuple[str, ...]:
    return NOBODY if part.known_to is EVERYONE else part.known_to


def told_to(part: Lock | Trap, rogue: str, in_public: bool) -> Lock | Trap:
    """Remember that a rogue has been told how a part stands."""
    return replace(part, known_to=EVERYONE if in_public else (*told_in_private(part), rogue))


def after_ruling(part: Lock | Trap, ruling: Ruling, attempt: Try) -> Lock | Trap:
    part = replace(part, waiting=None)
    if isinstance(part, Trap):
        states: dict[Ruling, TrapState] = {"success": "disarmed", "+": "jammed"}
        return replace(part, state="disarmed" if part.is_absent else states.get(ruling, "sprung"))
    if ruling == "success":
        return replace(part, state="open", stumped={})
    if ruling == "+":
        return replace(part, state="stiff", oiled=False)
    if ruling == "0":
        return replace(part, stumped=part.stumped | {attempt.rogue: attempt})
    return replace(part, state="jammed")


def without_rogues(part: Lock | Trap, rogues: set[str]) -> Lock | Trap:
    if part.known_to:
        part = replace(part, known_to=tuple(it for it in part.known_to if it not in rogues))
    if isinstance(part, Trap):
        return part
    stumped = {rogue: failed for rogue, failed in part.stumped.items() if rogue not in rogues}
    return replace(part, stumped=stumped)


@frozen
class Thing:
    """Something with a lock, a trap or both. Players know it only by `public_name`."""

    name: str
    public_name: str = ""
    lock: Lock | None = None
    trap: Trap | None = None
    is_prepared: bool = False  # by the GM, and not just named by a player
    nicknames: tuple[str, ...] | None = None  # the keys of players' other words for it

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def has_an_armed_trap(self) -> bool:
        return bool(self.trap and self.trap.is_armed)

    def also_called(self, words: str, in_public: bool) -> "Thing":
        """Let some words name this from now on. The first in public become its public name."""
        if in_public and not self.public_name:
            return replace(self, public_name=words)
        known = (name_key(self.public_name), *(self.nicknames or ()))
        if name_key(words) in known:
            return self
        return replace(self, nicknames=(*known[1:], name_key(words))[-_MOST_NICKNAMES:])

    def part(self, kind: str) -> Lock | Trap | None:
        return self.lock if kind == "lock" else self.trap

    def with_part(self, kind: str, part: Lock | Trap | None) -> "Thing":
        if kind == "lock":
            return replace(self, lock=part if isinstance(part, Lock) else None)
        return replace(self, trap=part if isinstance(part, Trap) else None)
