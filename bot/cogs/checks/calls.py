"""/call: one card on which everyone rolls."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.checks import call_view, view
from bot.cogs.secrets import gm_mail
from bot.cogs.secrets.inbox import gm_button, inbox_page
from bot.cogs.secrets.publishing import Published, Roll, publish
from bot.core import wording
from bot.core.access import GM, IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines, typed
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.core.topics import REFEREEING
from bot.storage import cards, characters, log
from bot.storage.records import Call, Character, Entry
from rules.game.check import Outcome, roll_check
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import Sheet
from rules.game.target import CHECK, SAVE, build_check
from rules.text import limits
from rules.text.errors import Refusal, first_reading, inside_line
from rules.words.check_line import parse_line
from rules.words.roll_kinds import implied_kind, split_kind

# Stands in for the party, to find a line's faults before anyone presses.
_ANY_SHEET = Sheet("anyone", dict.fromkeys(ATTRIBUTES, 10), level=1)


def _call_words(context: Context, typed: str) -> list[str]:
    return [*actors.completer("check")(context, typed), "save", *context.rules.saves]


@command(
    "call",
    "Ask everyone for a check or a save",
    REFEREEING,
    who=GM,
    takes="For example: save breath vs 9hd, or listen blind",
    examples=["save breath vs 9hd", "listen blind"],
    complete=_call_words,
)
def call(context: Context, words: str) -> Reply:
    kind, words = split_kind(words, ("check", "save"))
    with inside_line(before=kind or ""):
        kind = kind or implied_kind(words, context.rules) or "check"
        line = parse_line(words, context.rules, kind)
        if line.describes_a_roller:
            raise Refusal(
                "Everyone rolls from their own sheet, so leave out names, scores, level, class, "
                "armour and “rolled”. A foe's level is written “vs level 6”."
            )
        sample = build_check(line, _ANY_SHEET, context.rules, SAVE if kind == "save" else CHECK)
    state = Call(words, kind == "save", sample.secrecy, call_view.heading(sample), sample.notes)
    card = context.new_id()
    cards.save(context.db, card, context.game, state)

    posted, remarks = _card(context, card, state), wording.notes(sample.notes)
    if state.secrecy:
        # The private answer comes first, or Discord would show the words above the card.
        messages = [Message(CALLER, lines(f"📣 Called: {typed(words)}", remarks), "secret"), posted]
    else:
        messages = [posted, Message(CALLER, remarks)] if remarks else [posted]
    return Reply(tuple(messages), outlook=call_view.outlook(sample))


@button("call roll", who=IN_A_GAME, style="primary")
def roll_own(context: Context, card: str) -> Reply:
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
        messages.append(Message(CALLER, wording.notes(own_notes)))
    return Reply(tuple(messages), view.result_of(outcome))


@button("call absent", who=GM)
def roll_absent(context: Context, card: str) -> Reply:
    state = _load(context, card)
    problems, results, for_players = [], {}, list[Message]()
    for character in _absent(context, state, log.of_call(context.db, card)):
        try:
            outcome, published = _roll_for(context, card, state, character)
        except Refusal as refusal:
            problems.append(f"Not rolled for {character.sheet.name}. {refusal.message}")
            continue
        results[character.sheet.name] = view.result_of(outcome)
        for_players += published.for_players
    messages = [_card(context, card, state, replaces=True)]
    if problems:
        messages.append(Message(CALLER, wording.notes(problems), "warning"))
    if results and state.secrecy:
        # One list serves the GMs better than a message for each roll.
        messages += gm_mail.with_other_gms(context, inbox_page(context, card, 0))
    return Reply((*messages, *for_players), {"rolls": results})


@button("call close", who=GM)
def close(context: Context, card: str) -> Reply:
    state = replace(_load(context, card), closed=True)
    cards.save(context.db, card, context.game, state)
    return Reply((_card(context, card, state, replaces=True),))


def _load(context: Context, card: str) -> Call:
    state = cards.find(context.db, card, context.game, Call)
    if not state or state.closed:
        raise Refusal("That call is closed.")
    return state


def _may_answer(state: Call, character: Character) -> bool:
    return state.only_characters is None or character.id in state.only_characters


def _absent(context: Context, state: Call, entries: list[Entry]) -> list[Character]:
    rolled = {entry.player for entry in entries if entry.player}
    party = characters.party(context.db, context.game, {*context.gms, *rolled}, limits.CHARACTERS)
    return [character for character in party if _may_answer(state, character)]


def _card(context: Context, card: str, state: Call, replaces: bool = False) -> Message:
    entries = log.of_call(context.db, card)
    waiting = [character.sheet.name for character in _absent(context, state, entries)]
    text, brief = call_view.card(state, entries, waiting)
    buttons = []
    if not state.closed:
        buttons += [
            roll_own.button("Roll", card),
            roll_absent.button("Roll for the absent", card),
            close.button("Close", card),
        ]
    if state.secrecy:
        buttons.append(gm_button(card))
    return Message(TABLE, text, controls=tuple(buttons), brief=brief, replaces=replaces)


def _roll_for(
    context: Context, card: str, state: Call, character: Character
) -> tuple[Outcome, Published]:
    rules, actor = context.rules, Actor.playing(character)
    kind, setting = ("save", SAVE) if state.save else ("check", CHECK)
    line = first_reading(partial(parse_line, rules=rules, command=kind), state.words)
    check = build_check(line, character.sheet, rules, setting)
    # The card decides who sees the roll, even if the house rules have changed since.
    outcome = roll_check(replace(check, secrecy=state.secrecy), context.dice)
    describe = partial(view.account, actor, kind, outcome, rules.show_odds)
    roll = Roll(
        (actor,), describe, state.secrecy, by_gm=True, readers=(character.player,), call=card
    )
    return outcome, publish(context, roll)
