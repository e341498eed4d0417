"""The fight that is on, and its card."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.fights import gm_view, view
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core.context import Context
from bot.core.markup import typed
from bot.core.reply import TABLE, Button, Control, Menu, Message, Row
from bot.storage import cards, fights, log
from bot.storage.records import Entry, Fight
from rules.game.monsters import Group, Monster, roll_morale
from rules.text.errors import Refusal
from rules.words.scene import Named

# The card's buttons, whose handlers all draw the card, and so cannot be imported here.
ATTACK, MONSTERS_ATTACK, FIGURES, NEXT_ROUND, END = (
    "fight attack",
    "fight monsters",
    "fight figures",
    "next round",
    "fight end",
)
_MOST_ENTRIES = 500
OVER = "That fight is over."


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
        """Give the fight of a card that was pressed."""
        ongoing = cls.if_any(context)
        if not ongoing or ongoing.card != card:
            raise Refusal(OVER)
        return ongoing

    @property
    def round_id(self) -> str:
        """Give the id under which this round's rolls are logged."""
        return f"{self.card}.{self.fight.round}"

    def standing(self, named: Named | None = None) -> list[tuple[int, Monster]]:
        """List the monsters that are not down, or the named ones, each with its group's place."""
        return [
            (at, it)
            for at, group in enumerate(self.fight.groups)
            if not named or at == named.group
            for it in group.monsters
            if not it.is_down and (not named or not named.numbers or it.number in named.numbers)
        ]

    def save(self, fight: Fight | None = None) -> None:
        self.fight = fight or self.fight
        cards.save(self.context.db, self.card, self.context.game, self.fight)

    def put(self, place: int, group: Group) -> None:
        groups = self.fight.groups
        self.fight = replace(self.fight, groups=(*groups[:place], group, *groups[place + 1 :]))

    def check_morale(self, place: int) -> tuple[Message, ...]:
        """Roll a group's morale for the GMs, if its losses call for that."""
        group = self.fight.groups[place]
        if group.losses_stage <= group.morale_stage:
            return ()
        self.put(place, replace(group, morale_stage=group.losses_stage))
        return self.roll_morale(
            place, "half are down" if group.losses_stage == 2 else "their first loss"
        )

    def roll_morale(self, place: int, why: str = "") -> tuple[Message, ...]:
        """Roll a group's morale for the GMs. With no reason, it is the answer to one who asked."""
        context, group = self.context, self.fight.groups[place]
        roll = roll_morale(group.kind, context.rules, context.dice)
        summary = f"{'breaks' if roll.breaks else 'holds'}, {roll.total} against {roll.score}"
        entry = Entry(
            None, group.kind.name, "morale", summary, dice=roll.dice, total=str(roll.total)
        )
        account = Account(
            typed(f"Morale: {group.kind.name}"), gm_view.morale(group, roll, why), (entry,)
        )
        told = f"🏳️ **{view.shown(group.kind.name)}**: " + (
            "their nerve breaks" if roll.breaks else "they fight on"
        )
        part = GmPart(is_news=True, finding=told)
        return publish(
            context,
            Roll((), account, "gm only", readers=() if why else None, gm_part=part),
        ).messages

    def message(self, replaces: bool = False, is_live: bool = True) -> Message:
        context = self.context
        party = [it.sheet for it in actors.party(context)]
        text = view.card(self.fight, party, log.of_call(context.db, self.round_id, _MOST_ENTRIES))
        return Message(TABLE, text, controls=self._controls() if is_live else (), replaces=replaces)

    def _controls(self) -> tuple[Control, ...]:
        card, fight, standing = self.card, self.fight, self.standing()
        for_gms = [
            Button("Next round", NEXT_ROUND, f"{card}:{fight.round}"),
            Button("Figures", FIGURES, card),
            Button("End", END, card, "danger"),
        ]
        if not standing or self.context.rules.combat.attacks == "checks":
            return (Row(tuple(for_gms)),)
        targets = tuple(
            Button(
                f"{fight.groups[at].name_of(it)} · {it.state}",
                ATTACK,
                f"{card}:{at}:{it.number}:{fight.round}",
            )
            for at, it in standing
        )
        return (
            Row((Button("Attack", ATTACK, f"{card}:-1:0:{fight.round}", "primary"),)),
            *([Menu("Attack another", targets)] if len(targets) > 1 else []),
            Row((Button("Monsters attack", MONSTERS_ATTACK, f"{card}:{fight.round}"), *for_gms)),
        )


def redraw(context: Context, card: str) -> Message | None:
    ongoing = Ongoing.if_any(context)
    return ongoing.message() if ongoing and ongoing.card == card else None


def check_attacks_are_rolled(context: Context) -> None:
    if context.rules.combat.attacks == "checks":
        raise Refusal(
            "In these rules attack and defence are plain checks, such as /check str vs 3hd. Then "
            "use /damage and /hp."
        )
