"""/init, and the rounds of a fight."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.cogs.characters import actors
from bot.cogs.fights import view
from bot.cogs.fights.card import NEXT_ROUND, Ongoing, redraw
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.core.access import GM
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import TAKEN_BACK, button, command
from bot.core.markup import lines, typed
from bot.core.reply import Reply
from bot.core.topics import FIGHTS
from bot.storage import cards
from bot.storage.housekeeping import DAY
from bot.storage.records import Fight
from rules.game.initiative import Order, roll_order, split_modifier
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, listed
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word
from rules.words import english
from rules.words.grammar import Hideable, grammar
from rules.words.kinds import Choice
from rules.words.names import Name, Span
from rules.words.reading import Reading
from rules.words.slots import Guess, quoted, slot

_KEPT_FOR = 90 * DAY


class _Foe(Name):
    """A name that can start with a count and end with a modifier, but holds no other number."""

    lexicon, form = ("modifier",), "goblins, ogre -1"

    def choose(
        self, reading: Reading, run: Sequence[Word], is_the_whole_line: bool
    ) -> list[tuple[str | Guess[str], Span]]:
        if run[0].value in english.STRUCTURE - ARTICLES:
            return []
        numeric = (
            at
            for at, it in enumerate(run)
            if it.kind in ("modifier", "dice") or (at and it.kind == "number")
        )
        end = next(numeric, len(run))
        modifiers = list(takewhile(lambda it: it.kind == "modifier", run[end:]))
        if not (bonus := sum(it.value.value for it in modifiers)):
            return super().choose(reading, run[:end], is_the_whole_line) if end else []
        named = [it for it in run[:end] if it.value not in ("at", "with", "get", "gets")]
        (name, _), *_ = (super().choose(reading, named, False) if named else []) or [
            ("Foes", (0, 0))
        ]
        whole = f"{name.value if isinstance(name, Guess) else name} {bonus:+}"
        return [(Guess(whole) if isinstance(name, Guess) else whole, (0, end + len(modifiers)))]

    def write(self, value: str) -> str:
        name, bonus = split_modifier(value)
        return f"{quoted(name)} {bonus:+}" if bonus else quoted(name)


@grammar(own_words="vs versus against v by")
class InitiativeLine(Hideable):
    each: bool | None = slot(
        Choice({True: ("each", "individual"), False: ("side", "sides", "group")})
    )
    foes: tuple[str, ...] = slot(_Foe(), many=True)


def _sides(context: Context, line: InitiativeLine) -> tuple[bool, tuple[str, ...]]:
    """Return whether each character rolls, and the foes."""
    foes = tuple(str(it) for it in line.foes if it.lower() not in ("party", "the party", "us"))
    if len(foes) > limits.FOES:
        raise Refusal(f"Initiative can take {limits.FOES} foes.")
    return context.rules.initiative == "each" if line.each is None else line.each, foes


def _preview(context: Context, line: InitiativeLine) -> str:
    each, foes = _sides(context, line)
    party = "each character" if each else "the party"
    return f"Roll initiative for {party}, and for **{typed(listed(foes) or 'the foes')}**"


@command(
    "init",
    "Roll initiative",
    FIGHTS,
    who=GM,
    takes="The foes: goblins, ogre. Add each for a roll per character",
    examples=["goblins, ogre"],
    preview=_preview,
)
def init(context: Context, line: InitiativeLine) -> Reply:
    each, foes = _sides(context, line)
    if (ongoing := Ongoing.if_any(context)) and not line.secrecy:
        label = line.label or ongoing.fight.label
        return roll_round(ongoing, replace(ongoing.fight, each=each, foes=foes, label=label))
    fight = Fight(each, foes, line.label)
    return _round(context, context.new_id(), fight, is_hidden=bool(line.secrecy))


@button(NEXT_ROUND, who=GM, style="primary", did="rolled a round", redraw=redraw)
def next_round(context: Context, card: str, shown: int) -> Reply:
    fight = cards.find(context.db, card, context.game, Fight)
    if fight and shown > fight.round:
        raise Refusal(TAKEN_BACK)
    if not fight or shown != fight.round:
        raise Refusal("That round is over. Use the newest card, or /init.")
    following = replace(fight, round=shown + 1, swings={}, monsters_have_acted=False)
    if not fight.groups:
        return _round(context, card, following)
    ongoing = Ongoing(context, card, fight)
    finished = ongoing.message(replaces=True, is_live=False)
    reply = roll_round(ongoing, following)
    return replace(reply, messages=(finished, *reply.messages))


def roll_round(ongoing: Ongoing, fight: Fight) -> Reply:
    """Roll initiative for a fight with monsters, and post its card afresh."""
    ongoing.save(fight)
    order, party = _roll_order(ongoing.context, fight)
    account = Account("", "", (view.initiative_entry(fight, order),))
    publish(ongoing.context, Roll((), account, call=ongoing.round_id, others=party))
    return Reply((ongoing.message(),), {"round": fight.round, "order": order})


def _roll_order(context: Context, fight: Fight) -> tuple[Order, tuple[Actor, ...]]:
    """Return the order, and the characters that it names."""
    members = actors.party(context) if fight.each else []
    party = tuple(Actor.playing(it) for it in members if not it.sheet.is_down)
    names = [it.name for it in party] or ["Party"]
    return roll_order(names, fight.foes, fight.groups, context.dice), party


def _round(context: Context, card: str, fight: Fight, is_hidden: bool = False) -> Reply:
    order, party = _roll_order(context, fight)
    cards.save(context.db, card, context.game, fight, context.now + _KEPT_FOR)
    has_no_party = fight.each and not actors.party(context)
    no_party = "No player has a character, so the party rolls as one." if has_no_party else ""
    text = lines(view.initiative(fight.round, order, fight.label), no_party)
    finding = view.initiative(fight.round, _with_foes_unnamed(context, order))
    again = next_round.button("Next round", card, fight.round)
    roll = Roll(
        (),
        Account("Initiative", text, (view.initiative_entry(fight, order),)),
        "gm only" if is_hidden else None,
        buttons=(again,),
        gm_part=GmPart(finding=finding) if is_hidden else None,
        others=party,
    )
    return Reply(publish(context, roll).messages, {"round": fight.round, "order": order})


def _with_foes_unnamed(context: Context, order: Order) -> Order:
    """Leave only the party's names in an order, since the GM's may be secret."""
    own = {"Party", *(clipped(it.sheet.name, limits.NAME_SHOWN) for it in actors.party(context))}
    return [
        (total, [it if it.partition(" (")[0] in own else "A foe" for it in names])
        for total, names in order
    ]
