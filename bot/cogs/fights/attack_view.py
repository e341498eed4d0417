"""Attacks as the table sees them. Of a monster they show only the name and the state."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.dice.view import roll_line
from bot.cogs.fights import view
from bot.cogs.secrets.rolls import Account, Sight
from bot.core import wording
from bot.core.actor import Actor
from bot.core.markup import dotted, lines, typed
from bot.storage.records import Entry
from rules.game.attacks import ToHit
from rules.game.fight import Foe, Strike, Victim
from rules.game.house_rules import HouseRules
from rules.text.phrasing import clipped, counted, listed, signed
from rules.words.blows import Blow
from rules.words.damage_line import AttackLine


class Report(NamedTuple):
    actor: Actor
    line: AttackLine
    blow: Blow
    strike: Strike

    def account(self, sight: Sight) -> Account:
        to_hit, roll, _, struck = self.strike
        who, label = sight.names[0], self.blow.statement.note
        ac = _ac(self.line.ac) if sight.words else ""
        subject = f"attacks {struck.name if struck else ac}".strip()
        title = typed(f"{who} {subject}")
        verdict = f"🗡️ **Hit, for {roll.total}**" if roll else "💨 **Miss**"
        text = lines(dotted(verdict, title), *(self._working(label) if sight.words else ()))
        entry = Entry(
            self.actor.player,
            who,
            "attack",
            self._summary(sight),
            subject=subject,
            label=label if sight.words else "",
            working=self._sum() if sight.words else "",
            dice="1d20" if to_hit.face else self.blow.statement.text,
            total=str(roll.total if roll and not to_hit.face else to_hit.face),
            success=to_hit.hits,
        )
        blind = f"🙈 **Rolled blind** · {title}"
        return Account(title, text, (entry,), blind, wording.tone(to_hit.hits))

    def _summary(self, sight: Sight) -> str:
        to_hit, roll, _, struck = self.strike
        bonus = signed(to_hit.bonus) if to_hit.bonus and sight.words else ""
        own = ", own dice" if self.line.rolled else ""
        d20 = f" ({to_hit.face}{bonus}{own})" if to_hit.face else ""
        down = ", down" if struck and struck.monster.is_down else ""
        return f"hit{d20} for {roll.total}{down}" if roll else f"miss{d20}"

    def _sum(self) -> str:
        terms = self.blow.to_hit
        return " ".join(
            f"{'+' if it.value > 0 else '−'} {abs(it.value)} {it.label}" for it in terms
        )

    def _working(self, label: str) -> list[str]:
        to_hit, roll, _, struck = self.strike
        line, rows, notes = self.line, [wording.label(label)], list(self.blow.notes)
        if to_hit.face:
            edge = f" with {line.edge}" if line.edge else ""
            how = " (own dice)" if line.rolled else edge
            total = wording.number(to_hit.face + to_hit.bonus)
            added = f" {typed(self._sum())} = **{total}**" if self._sum() else ""
            rows.append(f"🎲 **{to_hit.face}** on d20{how}{added}")
        elif line.rolled or line.edge or line.to_hit or line.ac is not None:
            notes.append("Words about hitting not counted: attacks always hit here.")
        if line.rolled and line.edge:
            notes.append(f"{line.edge.capitalize()} not counted: I throw no d20 here.")
        if roll:
            rows.append(dotted(roll_line(roll), typed(self.blow.subject)))
        if struck:
            rows.append(f"{view.shown(struck.name)} is {view.state(struck.monster)}")
        return [*rows, wording.notes(notes)]


def _ac(ac: int | None) -> str:
    return "" if ac is None else f"AC {wording.both_acs(ac)}"


def would_attack(attacker: str, target: Foe | None, line: AttackLine, blow: Blow) -> str:
    against = typed(target.name) if target else _ac(line.ac)
    return dotted(
        f"**{typed(attacker)}** attacks" + (f" **{against}**" if against else ""),
        f"{signed(blow.bonus)} to hit" + (f" with {line.edge}" if line.edge else ""),
        f"rolled {line.rolled}" if line.rolled else "",
        typed(f"{blow.statement.text} {blow.subject}"),
    )


def monsters_attack(victims: Sequence[Victim], label: str, rules: HouseRules) -> Account:
    rows = (_suffered(victim, rules) for victim in victims)
    text = lines("👹 **The monsters attack**", wording.label(label), *rows)
    summary = "; ".join(f"{victim.after.name} takes {victim.damage}" for victim in victims)
    entry = Entry(None, "Monsters", "monsters", summary, dice="attacks")
    return Account("The monsters attack", text, (entry,))


def _suffered(victim: Victim, rules: HouseRules) -> str:
    names = dict.fromkeys(blow.attacker for blow in victim.blows)
    attackers = typed(clipped(listed(names, most=3), 60))
    hits = sum(blow.to_hit.hits for blow in victim.blows)
    misses = len(victim.blows) - hits
    missed = "1 miss" if misses == 1 else f"{misses} misses"
    if not hits:
        return f"💨 {attackers}: {missed} · **{typed(victim.after.name)}**"
    landed = f"💥 {attackers}: {counted(hits, 'hit')} for **{victim.damage}**"
    wounds = [wording.wound(blow.wound, rules) for blow in victim.blows if blow.wound]
    change = wording.hp_change(victim.before, victim.after)
    return dotted(f"{landed}, {missed}" if misses else landed, change, *wounds[-1:])


def result(by: str, on: str | None, to_hit: ToHit, damage: int) -> dict[str, object]:
    return {"by": by, "on": on, "needed": to_hit.needed, "hit": to_hit.hits, "damage": damage}
