"""/call: one card on which the party, or some of it, rolls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.checks import call_view, view
from bot.cogs.checks.call_line import CheckCall, SaveCall
from bot.cogs.dungeon import time
from bot.cogs.secrets import gm_mail
from bot.cogs.secrets.effects import hurt
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.publishing import publish_call
from bot.cogs.secrets.rolls import Account, Roll, Sight
from bot.cogs.secrets.settling import gm_copy
from bot.core import wording
from bot.core.access import GM, IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import dotted, lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.core.topics import REFEREEING
from bot.storage import cards, characters, log, secrets
from bot.storage.records import Call, Character
from rules.game.check import Check, Outcome, roll_check
from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.game.sheet import Sheet, listed_as
from rules.game.target import CHECK, SAVE, build_check
from rules.text.errors import Refusal, first_reading
from rules.text.values import once
from rules.words.check_line import CheckLine, SaveLine, line_of
from rules.words.reader import read
from rules.words.scope import Scope


def _anyone(rules: HouseRules, line: Line) -> Sheet:
    """Stand in for the party, to find a line's faults before anyone presses."""
    rolled = rules.tasks.get(line.task or "") or rules.saves.get(line.threat or "")
    calling = dict.fromkeys(it for it in (rolled.scores if rolled else ()) if listed_as(it, rules))
    return Sheet("anyone", dict.fromkeys(rules.attributes, 10), 1, calling)


def _called(context: Context, line: CheckCall) -> list[Character]:
    """List those whom a call is for. None is the whole party."""
    who = line.who
    if who and who.is_everyone and (who.names or who.people):
        raise Refusal("Call everyone, or only some: the rest of a line holds for them all.")
    return [] if who and who.is_everyone else actors.of_the_players(context, who)


def _sample(context: Context, line: Line, is_a_save: bool) -> Check:
    if line.describes_a_roller:
        raise Refusal(
            "Everyone rolls from their own sheet, so leave out scores, level, class, armour "
            "and “rolled”. A foe's level is written “vs level 6”."
        )
    return build_check(
        line, _anyone(context.rules, line), context.rules, SAVE if is_a_save else CHECK
    )


def _preview(context: Context, line: CheckCall) -> str:
    sample = _sample(context, line.as_line(), isinstance(line, SaveCall))
    return call_view.would_call(sample, [it.sheet.name for it in _called(context, line)])


@meaning(who=GM, preview=_preview)
def _for_a_save(context: Context, line: SaveCall) -> Reply:
    return call_on(context, line, _called(context, line))


@command(
    "call",
    "Ask the party, or some of it, for a check or a save",
    REFEREEING,
    who=GM,
    takes="For example: save breath vs 9hd, or listen blind for Hilda, Wat",
    examples=["save breath vs 9hd", "listen blind"],
    patterns=["save {save}", "{task} blind"],
    preview=_preview,
    also=[_for_a_save],
)
def call(context: Context, line: CheckCall) -> Reply:
    return call_on(context, line, _called(context, line))


def call_a_save(
    context: Context, words: str, chosen: Sequence[Character], damage: tuple[int, int] | None
) -> Reply:
    """Post a call for a trap's save."""
    line = first_reading(partial(read, SaveLine, scope=Scope(context.rules)), words)
    return call_on(context, line, chosen, damage)


def call_on(
    context: Context,
    typed_line: CheckLine,
    chosen: Sequence[Character],
    damage: tuple[int, int] | None = None,
) -> Reply:
    """Post a call for some characters or, with none, for the party."""
    kind, (line, seconds) = typed_line.takes.name, time.timed(context, typed_line.as_line())
    sample, words = _sample(context, line, kind == "save"), typed_line.the_roll_alone().plain()
    called = chosen or actors.party(context)
    heading = call_view.heading(sample, is_for_all=not chosen)
    state = Call(words, kind == "save", sample.secrecy, heading, sample.notes, damage=damage)
    ids = tuple(it.id for it in called)
    state = replace(
        state, called=ids, only_characters=ids if chosen else None, caller=context.person.id
    )
    card = context.new_id()
    cards.save(context.db, card, context.game, state)

    due = tuple(dict.fromkeys(it.player for it in called))
    posted, remarks = replace(_card(context, card, state), ping=due), wording.notes(sample.notes)
    if state.secrecy:
        # The private answer comes first, or Discord would show the words above the card.
        messages = [Message(CALLER, lines(f"📣 Called: {typed(words)}", remarks), "secret"), posted]
    else:
        messages = [posted, Message(CALLER, remarks)] if remarks else [posted]
    if seconds:
        news, for_gms = time.spend(context, seconds)
        messages += [*([Message(TABLE, news)] if news else []), *for_gms]
    return Reply(tuple(messages), outlook=call_view.outlook(sample))


def _redraw(context: Context, card: str) -> Message:
    return _card(context, card, _load(context, card))


@button("call roll", who=IN_A_GAME, style="primary", did="rolled for a call", redraw=_redraw)
def roll_own(context: Context, card: str) -> Reply:
    state = _load(context, card)
    own = [it for it in _due(context, card, state) if it.player == context.person.id]
    rolls = _Rolls(context, card, state, own or [_volunteer(context, card, state)])
    if not rolls.outcomes:
        raise rolls.refusals[0][1]
    messages = [*rolls.card_and_problems(), *rolls.for_players]
    notes = (note for outcome in rolls.outcomes.values() for note in outcome.check.notes)
    own_notes = [it for it in dict.fromkeys(notes) if it not in state.notes]
    if own_notes and not state.secrecy:
        messages.append(Message(CALLER, wording.notes(own_notes)))
    if own and not _due(context, card, rolls.state):
        messages += _completed(context, card, state)
    first, results = next(iter(rolls.outcomes.values())), rolls.results()
    return Reply(tuple(messages), view.result_of(first) | (results if len(own) > 1 else {}))


def _volunteer(context: Context, card: str, state: Call) -> Character:
    """Give the character of someone who is not waited for, if they may roll all the same."""
    if context.person.id in _answered(context, card):
        raise Refusal("You have already rolled for this.")
    if state.secrecy and context.is_gm:
        raise Refusal(f"The card would name your character. Use /check with “{state.secrecy}”.")
    character = actors.chosen(context, None)
    if state.only_characters is not None:
        raise Refusal("This call is not for your characters, and takes no new ones.")
    if absence := character.sheet.absence:
        raise Refusal(f"{character.sheet.name} is {absence}. To return: /char set back")
    return character


@button("call absent", who=GM, did="rolled for the absent", redraw=_redraw)
def roll_absent(context: Context, card: str) -> Reply:
    state = _load(context, card)
    rolls = _Rolls(context, card, state, _due(context, card, state))
    result = _hidden_result(context, card) if rolls.outcomes else ()
    return Reply((*rolls.card_and_problems(), *result, *rolls.for_players), rolls.results())


@button("call close", who=GM, did="closed a call", redraw=_redraw)
def close(context: Context, card: str) -> Reply:
    state = replace(_load(context, card), closed=True)
    cards.save(context.db, card, context.game, state)
    messages = [_card(context, card, state, replaces=True)]
    if due := _due(context, card, state):
        messages += _hidden_result(context, card)
    if due and state.damage:
        owed = call_view.damage_not_dealt([it.sheet.name for it in due], *state.damage)
        messages.append(Message(CALLER, owed, "warning"))
    return Reply(tuple(messages))


def _load(context: Context, card: str) -> Call:
    state = cards.find(context.db, card, context.game, Call)
    if not state or state.closed:
        raise Refusal("That call is closed.")
    return state


def _answered(context: Context, card: str) -> set[str | None]:
    return {entry.player for entry in log.of_call(context.db, card)}


def _due(context: Context, card: str, state: Call) -> list[Character]:
    """List who has yet to roll. A player who has rolled gets no new roll by changing character."""
    if state.only_characters is None:
        candidates = actors.party(context)
    else:
        candidates = characters.with_ids(context.db, context.game, state.only_characters)
    answered = _answered(context, card)
    return [
        it
        for it in candidates
        if it.id not in state.rolled and (it.id in state.called or it.player not in answered)
    ]


def _hidden_result(context: Context, card: str) -> tuple[Message, ...]:
    """Answer a GM with a hidden call's result so far, and send it to any others."""
    found = secrets.inbox(context.db, context.game, card, 1, 0)
    return gm_mail.with_other_gms(context, gm_copy(found[0])) if found else ()


def _completed(context: Context, card: str, state: Call) -> list[Message]:
    """Tell the GM, who may be hours away, that the last player has rolled."""
    gms = tuple(it for it in context.gms if state.caller not in context.gms or it == state.caller)
    messages = [Message(TABLE, "📣 Everyone has rolled.", ping=gms)] if gms else []
    for secret in secrets.inbox(context.db, context.game, card, 1, 0):
        messages.append(gm_mail.result(context, secret, is_expected=True))
    return messages


def _card(context: Context, card: str, state: Call, replaces: bool = False) -> Message:
    waiting = [character.sheet.name for character in _due(context, card, state)]
    text, brief = call_view.card(state, log.of_call(context.db, card), waiting)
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


class _Rolls:
    """One press's rolls. A character whose sheet lacks something does not hold up the others."""

    def __init__(self, context: Context, card: str, state: Call, due: list[Character]) -> None:
        self._context, self._card, self.state = context, card, state
        self.outcomes: dict[str, Outcome] = {}
        self.refusals: list[tuple[str, Refusal]] = []
        reread = partial(line_of, SaveLine if state.save else CheckLine, scope=Scope(context.rules))
        line = once(lambda: first_reading(reread, state.words))
        rolls: dict[str, Roll] = {}
        damage: dict[str, int] = {}
        for character in due:
            try:
                outcome, rolls[character.id] = _roll_for(context, card, state, line(), character)
            except Refusal as refusal:
                self.refusals.append((character.sheet.name, refusal))
                continue
            self.outcomes[character.sheet.name] = outcome
            if state.damage and (taken := state.damage[outcome.success]):
                damage[character.id] = taken
        answers = publish_call(context, list(rolls.values()), state.heading)
        self.for_players = (*answers, *_harm(context, damage))
        self.state = replace(state, rolled=(*state.rolled, *rolls))
        cards.save(context.db, card, context.game, self.state)

    def card_and_problems(self) -> list[Message]:
        messages = [_card(self._context, self._card, self.state, replaces=True)]
        if problems := [f"Not rolled for {name}. {it.message}" for name, it in self.refusals]:
            messages.append(Message(CALLER, wording.notes(problems), "warning"))
        return messages

    def results(self) -> dict[str, object]:
        return {"rolls": {name: view.result_of(it) for name, it in self.outcomes.items()}}


def _harm(context: Context, damage: dict[str, int]) -> list[Message]:
    """Deal a trap's damage, and tell of it in one message."""
    harm = hurt(context, damage)
    rows = [dotted(f"💥 **{taken} damage**", harm[who]) for who, taken in damage.items()]
    return [Message(TABLE, lines(*rows))] if rows else []


def _roll_for(
    context: Context, card: str, state: Call, line: Line, character: Character
) -> tuple[Outcome, Roll]:
    rules, actor = context.rules, Actor.playing(character)
    kind, setting = ("save", SAVE) if state.save else ("check", CHECK)
    # Its time was spent when it was called.
    check = build_check(replace(line, seconds=None), character.sheet, rules, setting)
    # The card decides who sees the roll, even if the house rules have changed since.
    outcome = roll_check(replace(check, secrecy=state.secrecy), context.dice)

    def describe(sight: Sight) -> Account:
        account = view.account(actor, kind, outcome, rules.show_odds, sight)
        return replace(account, headline=call_view.line(account.entries[0]))

    readers = (character.player,)
    return outcome, Roll((actor,), describe, state.secrecy, by_gm=True, readers=readers, call=card)
