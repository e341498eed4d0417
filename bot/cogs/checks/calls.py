"""/call: one card on which everyone rolls."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.characters.actors import Actor
from bot.cogs.checks import call_view as render
from bot.cogs.checks import commands
from bot.cogs.checks import view as render_checks
from bot.cogs.secrets import gm_mail, inbox
from bot.cogs.secrets.publishing import Published, Roll, publish
from bot.cogs.secrets.view import gm_button
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import CALLER, TABLE, Button, Message, Reply
from bot.core.request import Request
from bot.storage import cards, characters, log
from bot.storage.records import Call, Character, Entry
from rules.game.check import Check, Outcome, roll_check
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import Sheet
from rules.game.target import CHECK, SAVE, build_check
from rules.text import limits
from rules.text.errors import Refusal, inside_line
from rules.words.parser import parse_line
from rules.words.roll_kinds import implied_kind, split_kind

# Stands in for the party, to find a line's faults before anyone presses.
_ANYONE = Sheet("anyone", dict.fromkeys(ATTRIBUTES, 10), level=1)


def call(context: Context, request: Request) -> Reply:
    """Ask everyone for a check or a save."""
    context.require_gm()
    kind, words = split_kind(request.words, ("check", "save"))
    with inside_line(before=kind or ""):
        kind = kind or implied_kind(words, context.rules) or "check"
        line = parse_line(words, context.rules, kind)
        if any(
            (
                line.scores,
                line.calling,
                line.race,
                line.armor,
                line.rolled,
                line.person,
                line.level is not None,
            )
        ):
            raise Refusal(
                "Everyone rolls from their own sheet, so leave out names, scores, level, class, "
                "armour and “rolled”. A foe's level is written “vs level 6”."
            )
        sample = build_check(line, _ANYONE, context.rules, SAVE if kind == "save" else CHECK)
    state = Call(words, kind == "save", sample.secrecy, render.heading(sample), sample.notes)
    card = context.new_id()
    cards.save(context.db, card, context.game, state)
    notes = render_checks.notes(sample.notes)
    if state.secrecy:
        return Reply(
            (
                Message(CALLER, lines(f"📣 Called: {typed(words)}", notes), "secret"),
                _card(context, card, state),
            )
        )
    return Reply((_card(context, card, state), *([Message(CALLER, notes)] if notes else [])))


def _may_answer(state: Call, character: Character) -> bool:
    return state.only_characters is None or character.id in state.only_characters


def _absent(context: Context, state: Call, entries: list[Entry]) -> list[Character]:
    rolled = {entry.player for entry in entries if entry.player}
    party = characters.party(context.db, context.game, {*context.gms, *rolled}, limits.CHARACTERS)
    return [character for character in party if _may_answer(state, character)]


def _card(context: Context, card: str, state: Call, replaces: bool = False) -> Message:
    entries = log.of_call(context.db, card)
    waiting = [character.sheet.name for character in _absent(context, state, entries)]
    text, brief = render.card(state, entries, waiting)
    buttons = [
        Button("Roll", "call roll", card, "primary"),
        Button("Roll for the absent", "call absent", card),
        Button("Close", "call close", card),
    ]
    shown = (*([] if state.closed else buttons), *([gm_button(card)] if state.secrecy else []))
    return Message(TABLE, text, buttons=shown, brief=brief, replaces=replaces)


def _load(context: Context, card: str) -> Call:
    state = cards.find(context.db, card, context.game, Call)
    if not state or state.closed:
        raise Refusal("That call is closed.")
    return state


def _build(context: Context, state: Call, character: Character) -> Check:
    line = parse_line(state.words, context.rules, "save" if state.save else "check")
    built = build_check(line, character.sheet, context.rules, SAVE if state.save else CHECK)
    # The card decides who sees the roll, even if the house rules have changed since.
    return replace(built, secrecy=state.secrecy)


def _roll_for(
    context: Context, card: str, state: Call, character: Character
) -> tuple[Outcome, Published]:
    actor, outcome = (
        Actor.playing(character),
        roll_check(_build(context, state, character), context.dice),
    )
    command = "save" if state.save else "check"
    describe = partial(commands.account, actor, command, outcome, context.rules.show_odds)
    roll = Roll(
        (actor,), describe, state.secrecy, by_gm=True, readers=(character.player,), call=card
    )
    return outcome, publish(context, roll)


def roll(context: Context, request: Request) -> Reply:
    """Roll for the presser's active character, once."""
    card = request.words
    state = _load(context, card)
    if any(entry.player == context.person.id for entry in log.of_call(context.db, card)):
        raise Refusal("You have already rolled for this.")
    if state.secrecy and context.is_gm:
        raise Refusal(f"The card would name your character. Use /check with “{state.secrecy}”.")
    character = actors.chosen(context, None)
    if not _may_answer(state, character):
        raise Refusal("This call takes no new characters. Ask the GM to call again.")
    outcome, published = _roll_for(context, card, state, character)
    messages = [_card(context, card, state, replaces=True), *published.messages]
    own_notes = [note for note in outcome.check.notes if note not in state.notes]
    if own_notes and not state.secrecy:
        messages.append(Message(CALLER, render_checks.notes(own_notes)))
    return Reply(tuple(messages), commands.result_of(outcome))


def roll_absent(context: Context, request: Request) -> Reply:
    """Roll for everyone who has not."""
    context.require_gm()
    card = request.words
    state = _load(context, card)
    problems, results, for_players = [], {}, list[Message]()
    for character in _absent(context, state, log.of_call(context.db, card)):
        try:
            outcome, published = _roll_for(context, card, state, character)
        except Refusal as refusal:
            problems.append(f"Not rolled for {character.sheet.name}. {refusal.message}")
            continue
        results[character.sheet.name] = commands.result_of(outcome)
        for_players += published.for_players
    messages = [_card(context, card, state, replaces=True)]
    if problems:
        messages.append(Message(CALLER, render_checks.notes(problems), "warning"))
    if results and state.secrecy:
        # One list serves the GMs better than a message for each roll.
        messages += gm_mail.with_other_gms(context, inbox.inbox_page(context, card, 0))
    return Reply((*messages, *for_players), {"rolls": results})


def close(context: Context, request: Request) -> Reply:
    """Take no more rolls."""
    game = context.require_gm()
    state = replace(_load(context, request.words), closed=True)
    cards.save(context.db, request.words, game, state)
    return Reply((_card(context, request.words, state, replaces=True),))
