"""A character's attack. Of a monster it is given only the name and the state."""

from typing import NamedTuple

from bot.cogs.dice.view import roll_line
from bot.cogs.fights import view
from bot.cogs.secrets.publishing import Account, Sight
from bot.core import wording
from bot.core.actor import Actor
from bot.core.markup import dotted, lines, typed
from bot.storage.records import Entry
from rules.dice.roller import Rolled
from rules.game.monsters import Monster
from rules.text.phrasing import signed
from rules.words.blows import Blow
from rules.words.damage_line import AttackLine


class Strike(NamedTuple):
    actor: Actor
    line: AttackLine
    blow: Blow
    face: int | None  # none, where attacks always hit
    damage: Rolled | None  # none, for a miss
    target: str
    struck: Monster | None

    def account(self, sight: Sight) -> Account:
        line, hits, who = self.line, self.damage is not None, sight.names[0]
        against = f"AC {wording.both_acs(line.ac)}" if line.ac is not None and sight.words else ""
        subject = f"attacks {self.target or against}".strip()
        title = typed(f"{who} {subject}")
        label = self.blow.statement.note
        verdict = f"🗡️ **Hit, for {self.damage.total}**" if self.damage else "💨 **Miss**"
        text = lines(dotted(verdict, title), *(self._working(label) if sight.words else ()))
        entry = Entry(
            self.actor.player,
            who,
            "attack",
            self._summary(sight),
            subject=subject,
            label=label if sight.words else "",
            working=self._sum() if sight.words else "",
            dice="1d20" if self.face else self.blow.statement.text,
            total=str(self.face or (self.damage and self.damage.total)),
            success=hits,
        )
        return Account(title, text, (entry,), f"🙈 **Rolled blind** · {title}", wording.tone(hits))

    def _summary(self, sight: Sight) -> str:
        bonus = signed(self.blow.bonus) if self.blow.bonus and sight.words else ""
        roll = (
            f" ({self.face}{bonus}{', own dice' if self.line.rolled else ''})" if self.face else ""
        )
        if not self.damage:
            return f"miss{roll}"
        is_down = self.struck and self.struck.is_down
        return f"hit{roll} for {self.damage.total}" + (", down" if is_down else "")

    def _sum(self) -> str:
        return " ".join(
            f"{'+' if it.value > 0 else '−'} {abs(it.value)} {it.label}"
            for it in self.blow.to_hit
            if it.value
        )

    def _working(self, label: str) -> list[str]:
        line, blow, rows = self.line, self.blow, [wording.label(label)]
        notes = list(blow.notes)
        if self.face:
            how = " (own dice)" if line.rolled else f" with {line.edge}" if line.edge else ""
            total = (
                f" {typed(self._sum())} = **{wording.number(self.face + self.blow.bonus)}**"
                if self._sum()
                else ""
            )
            rows.append(f"🎲 **{self.face}** on d20{how}{total}")
        if not self.face and (line.rolled or line.edge or line.to_hit or line.ac is not None):
            notes.append("Words about hitting not counted: attacks always hit here.")
        if line.rolled and line.edge:
            notes.append(f"{line.edge.capitalize()} not counted: I throw no d20 here.")
        if self.damage:
            rows.append(dotted(roll_line(self.damage), typed(blow.subject)))
        if self.struck:
            rows.append(f"{view.shown(self.target)} is {view.state(self.struck)}")
        return [*rows, wording.notes(notes)]


def would_attack(attacker: str, target: str, line: AttackLine, blow: Blow) -> str:
    against = typed(target) or ("" if line.ac is None else f"AC {wording.both_acs(line.ac)}")
    return dotted(
        f"**{typed(attacker)}** attacks **{against}**"
        if against
        else f"**{typed(attacker)}** attacks",
        f"{signed(blow.bonus)} to hit" + (f" with {line.edge}" if line.edge else ""),
        f"rolled {line.rolled}" if line.rolled else "",
        typed(f"{blow.statement.text} {blow.subject}"),
    )
