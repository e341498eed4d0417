"""The fight that is on, and its card."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.fights import gm_view, view
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import GmPart, Roll
from bot.core.context import Context
from bot.core.reply import TABLE, Button, Control, Menu, Message, Row
from bot.storage import cards, fights, log
from bot.storage.records import Fight
from rules.game.fight import Foe, standing
from rules.game.monsters import Group, morale_due, roll_morale
from rules.text.errors import Refusal
from rules.words.scene import Named

# The card's buttons, whose handlers all draw the card, and so cannot be imported here.
ATTACK = "fight attack"
MONSTERS_ATTACK = "fight monsters"
FIGURES = "fight figures"
NEXT_ROUND = "next round"
END = "fight end"
_MOST_ENTRIES = 500


class Ongoing:
    """A fight, while one request changes it."""

    def __init__(self, context: Context, card: str, fight: Fight) -> None:
        self.context, self.card, self.fight = context, card, fight

    @classmethod
    def if_any(cls, context: Context) -> "Ongoing | None":
        current = fights.current(context.db, context.game) if context.game_if_any else None
        return cls(context, *current) if current else None

    @classmethod
    def needed(cls, context: Context) -> "Ongoing":
        if not (ongoing := cls.if_any(context)):
            raise Refusal("No fight is on. The GM starts one with /fight 3 ghouls hd 2 ac 6.")
        return ongoing

    @classmethod
    def behind(cls, context: Context, card: str) -> "Ongoing":
        """Return the fight of a card that was pressed."""
        ongoing = cls.if_any(context)
        if not ongoing or ongoing.card != card:
            raise Refusal("That fight is over.")
        return ongoing

    @property
    def round_id(self) -> str:
        """Return the id under which this round's rolls are logged."""
        return f"{self.card}.{self.fight.round}"

    def standing(self, named: Named | None = None) -> list[Foe]:
        foes = standing(self.fight.groups)
        return [foe for foe in foes if foe.is_among(named.group, named.numbers)] if named else foes

    def save(self, fight: Fight | None = None) -> None:
        self.fight = fight or self.fight
        cards.save(self.context.db, self.card, self.context.game, self.fight)

    def put(self, place: int, group: Group) -> None:
        groups = self.fight.groups
        self.fight = replace(self.fight, groups=(*groups[:place], group, *groups[place + 1 :]))

    def put_hurt(self, place: int, group: Group) -> tuple[Message, ...]:
        """Put a group back, and publish its morale to the GMs if its losses call for a roll."""
        stage = morale_due(group)
        self.put(place, replace(group, morale_stage=stage) if stage else group)
        return publish_morale(self.context, group, stage) if stage else ()

    def message(self, replaces: bool = False, is_live: bool = True) -> Message:
        context = self.context
        party = [it.sheet for it in actors.party(context)]
        text = view.card(self.fight, party, log.of_call(context.db, self.round_id, _MOST_ENTRIES))
        return Message(TABLE, text, controls=self._controls() if is_live else (), replaces=replaces)

    def _controls(self) -> tuple[Control, ...]:
        card, shown, foes = self.card, self.fight.round, self.standing()
        for_gms = (
            Button("Next round", NEXT_ROUND, f"{card}:{shown}"),
            Button("Figures", FIGURES, card),
            Button("End", END, card, "danger"),
        )
        if not foes or self.context.rules.combat.attacks == "checks":
            return (Row(for_gms),)
        targets = tuple(
            Button(f"{group.name_of(it)} · {it.state}", ATTACK, f"{card}:{at}:{it.number}:{shown}")
            for at, group, it in foes
        )
        return (
            Row((Button("Attack", ATTACK, f"{card}:-1:0:{shown}", "primary"),)),
            *([Menu("Attack another", targets)] if len(targets) > 1 else []),
            Row((Button("Monsters attack", MONSTERS_ATTACK, f"{card}:{shown}"), *for_gms)),
        )


def redraw(context: Context, card: str) -> Message | None:
    ongoing = Ongoing.if_any(context)
    return ongoing.message() if ongoing and ongoing.card == card else None


def publish_morale(context: Context, group: Group, stage: int | None = None) -> tuple[Message, ...]:
    """Roll a group's morale for the GMs. With no stage, it is the answer to one who asked."""
    morale = roll_morale(group.kind, context.rules, context.dice)
    account = gm_view.morale(group.kind.name, morale, stage)
    part = GmPart(is_news=True, finding=view.morale(group.kind.name, morale))
    roll = Roll((), account, "gm only", readers=() if stage else None, gm_part=part)
    return publish(context, roll).messages


def check_attacks_are_rolled(context: Context) -> None:
    if context.rules.combat.attacks == "checks":
        raise Refusal(
            "In these rules attack and defence are plain checks, such as /check str vs 3hd. Then "
            "use /damage and /hp."
        )
