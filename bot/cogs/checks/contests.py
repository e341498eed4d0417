"""/contest, and its Roll and Next round buttons."""

from dataclasses import replace
from functools import partial

from bot.cogs.checks import contest_view
from bot.cogs.checks.sides import mentioned_side, typed_sides
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Roll
from bot.core.access import ANYONE
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import TAKEN_BACK, button, command, completer
from bot.core.reply import CALLER, TABLE, Button, Message, Reply
from bot.core.scope import scope_of
from bot.core.topics import CHECKS
from bot.storage import cards, characters
from bot.storage.records import Contest, Side
from rules.game.contest import play, secrecy_of
from rules.text.errors import Refusal, first_reading
from rules.text.values import once
from rules.words.check_line import SideLine
from rules.words.contest_line import ContestLine, parse_contest


@command(
    "contest",
    "Two checks against each other",
    CHECKS,
    who=ANYONE,
    takes="For example: str vs @someone, or Joe str 14 vs Pete str 9",
    examples=["Joe str 14 vs Pete str 9"],
    patterns=["Joe {attribute} 14 vs Pete {attribute} 9"],
    complete=completer(SideLine),
)
def contest(context: Context, words: str) -> Reply:
    """Start a contest. It is rolled at once unless a side has still to answer."""
    parsed = parse_contest(words, scope_of(context))
    state = Contest(words, context.person.id, typed_sides(context, parsed), by_gm=context.is_gm)
    card = context.new_id()
    if all(side.check for side in state.sides):
        return _roll(context, card, state)
    cards.save(context.db, card, context.game, state)
    waiting = tuple(side.player for side in state.sides if side.player and not side.check)
    messages = [replace(_challenge(card, state, parsed), ping=waiting)]
    if _is_hidden(state, parsed):
        messages.insert(0, Message(CALLER, "🙈 The challenge is made, and its words stay hidden."))
    return Reply(
        tuple(messages), {"winner": None, "rounds": []}, outlook=contest_view.outlook(state.sides)
    )


def _the_challenged(context: Context, card: str) -> None:
    waiting = [side.player for side in _load(context, card).sides if not side.check]
    if not waiting:
        raise Refusal("That challenge has been answered.")
    if context.person.id not in waiting and not context.is_gm:
        raise Refusal("Only the person who was challenged, or the GM, can answer.")


def _reread(context: Context, state: Contest) -> ContestLine:
    # The names were checked when the contest began; here they need only be recognised.
    everyones = once(lambda: characters.names(context.db, context.game, None))
    read = partial(parse_contest, scope=scope_of(context)._replace(characters=everyones))
    return first_reading(read, state.words)


def _redraw(context: Context, card: str) -> Message:
    state = _load(context, card)
    return _challenge(card, state, _reread(context, state))


@button("answer", who=_the_challenged, style="primary", did="answered a challenge", redraw=_redraw)
def answer(context: Context, card: str) -> Reply:
    """Roll for the presser's side or, for a GM who has none, for all that are waiting."""
    state = _load(context, card)
    parsed = _reread(context, state)
    sides = list(state.sides)
    waiting = [place for place, side in enumerate(sides) if not side.check]
    for place in [it for it in waiting if sides[it].player == context.person.id] or waiting:
        sides[place] = replace(mentioned_side(context, parsed.sides[place]), was_asked=True)
    state = replace(state, sides=(sides[0], sides[1]))
    if not all(side.check for side in sides):
        cards.save(context.db, card, context.game, state)
        return Reply((replace(_challenge(card, state, parsed), replaces=True),))
    reply = _roll(context, card, state)
    answered = Message(
        TABLE, contest_view.answered(state, _is_hidden(state, parsed)), replaces=True
    )
    return replace(reply, messages=(answered, *reply.messages))


def _those_in_it(context: Context, card: str, *_: object) -> None:
    state = _load(context, card)
    in_it = (state.starter, *(side.player for side in state.sides))
    if context.person.id not in in_it and not context.is_gm:
        raise Refusal("Only the two sides, or the GM, can roll the next round.")


@button("rematch", who=_those_in_it, style="primary", did="rolled a contest's round")
def next_round(context: Context, card: str, played: int) -> Reply:
    state = _load(context, card)
    if played > state.rounds:
        raise Refusal(TAKEN_BACK)
    if played != state.rounds:
        raise Refusal("That round has been rolled already.")
    return _roll(context, card, state)


def _load(context: Context, card: str) -> Contest:
    if state := cards.find(context.db, card, context.game_if_any, Contest):
        return state
    raise Refusal("That contest is over.")


def _is_hidden(state: Contest, parsed: ContestLine) -> bool:
    by_house_rule = secrecy_of(side.check for side in state.sides)
    return bool(by_house_rule) or any(line.secrecy for line in parsed.sides)


def _challenge(card: str, state: Contest, parsed: ContestLine) -> Message:
    if _is_hidden(state, parsed):
        text = contest_view.hidden_challenge(state)
    else:
        text = contest_view.challenge(state, parsed.sides)
    return Message(TABLE, text, controls=(answer.button("Roll", card),))


def _roll(context: Context, card: str, state: Contest) -> Reply:
    bout = play(state.checks, context.rules, context.dice, state.rounds)
    buttons: tuple[Button, ...] = ()
    if bout.is_paused:
        cards.save(context.db, card, context.game_if_any, _after_a_round(state))
        buttons = (next_round.button("Next round", card, state.rounds + 1),)
    else:
        cards.delete(context.db, card, Contest)
    asked = (side.player for side in state.sides if side.was_asked and side.player)
    readers = tuple(dict.fromkeys((context.person.id, state.starter, *asked)))
    roll = Roll(
        tuple(_roller(state, side) for side in state.sides),
        partial(contest_view.account, state, bout),
        secrecy_of(state.checks),
        author=state.starter,
        by_gm=state.by_gm,
        readers=readers if len(readers) > 1 else None,
        buttons=buttons,
    )
    totals = [[outcome.total for outcome in one.outcomes] for one in bout.rounds]
    result = {"winner": bout.winner, "rounds": totals}
    return Reply(publish(context, roll).messages, result, outlook=contest_view.outlook(state.sides))


def _after_a_round(state: Contest) -> Contest:
    """Count a round. Real dice answered for that one only."""
    first, second = (
        replace(side, check=replace(check, own_roll=None))
        for side, check in zip(state.sides, state.checks, strict=True)
    )
    return replace(state, sides=(first, second), rounds=state.rounds + 1)


def _roller(state: Contest, side: Side) -> Actor:
    player = side.player or state.starter
    return Actor(side.name, player, is_npc=state.by_gm and player == state.starter)
