"""/contest, and its Roll and Next round buttons."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.characters.actors import Actor
from bot.cogs.checks import contest_view as render
from bot.cogs.checks import view
from bot.cogs.secrets.publishing import Account, Roll, Sight, publish
from bot.core.context import Context
from bot.core.markup import lines, person, typed
from bot.core.reply import CALLER, TABLE, Button, Message, Reply, Tone
from bot.core.request import Request
from bot.storage import cards, characters
from bot.storage.records import Contest, Entry, Side
from rules.game.contest import Round, Sides, build_side, can_be_won, play
from rules.game.line import Line, Secrecy
from rules.text import limits
from rules.text.errors import Refusal
from rules.words.contest_line import ContestLine, parse_contest

_ONESELF = ("me", "i", "myself")
_UNNAMED = "The other side"


def contest(context: Context, request: Request) -> Reply:
    """Start a contest. It is rolled at once unless a side has still to answer."""
    parsed = parse_contest(request.words, context.rules, actors.usable_names(context))
    state = Contest(
        request.words, context.person.id, typed_sides(context, parsed), by_gm=context.is_gm
    )
    card = context.new_id()
    if all(side.check for side in state.sides):
        return _fight(context, card, state)
    cards.save(context.db, card, context.game, state)
    waiting = tuple(side.player for side in state.sides if side.player and not side.check)
    challenge = replace(_challenge(card, state, parsed), ping=waiting)
    hidden = Message(CALLER, "🙈 The challenge is made, and its words stay hidden.")
    messages = (hidden, challenge) if _is_secret(state, parsed) else (challenge,)
    return Reply(messages, {"winner": None, "rounds": []})


def typed_sides(context: Context, parsed: ContestLine) -> tuple[Side, Side]:
    """Build each side, but for one that mentions somebody else."""
    sides = []
    for place, line in enumerate(parsed.sides):
        if line.person not in (None, context.person.id):
            sides.append(Side("", line.person))
            continue
        with parsed.correcting(place):
            actor = _actor(context, line, place)
        if not actor and not line.scores:
            raise Refusal(
                f"{_typed_name(line) or _UNNAMED} needs a score, as in “str 9”, being none of your "
                "characters. To have another player roll from their sheet, mention them with @. "
                "A label goes after #."
            )
        with parsed.correcting(place):
            sides.append(_side(context, actor or Actor(_UNNAMED, None), line))
    return sides[0], sides[1]


def _typed_name(line: Line) -> str:
    return "" if line.name.lower() in _ONESELF else limits.short_name(line.name.strip('"'))


def _side(context: Context, actor: Actor, line: Line) -> Side:
    actor, check = actors.with_check(
        context, actor, line, partial(build_side, line, rules=context.rules)
    )
    name = actor.name if actor.character else _typed_name(line) or actor.name
    return Side(name, actor.player, check)


def _actor(context: Context, line: Line, place: int) -> Actor | None:
    if line.character or line.name.lower() in _ONESELF:
        return actors.actor_for(context, line)
    if line.name:
        character = actors.named(context, line.name) if context.game_if_any else None
        return Actor.playing(character) if character else None
    return actors.actor_for(context, line) if place == 0 or line.person else None


def _is_secret(state: Contest, parsed: ContestLine) -> bool:
    return any(line.secrecy for line in parsed.sides) or bool(_secrecy(state))


def _secrecy(state: Contest) -> Secrecy | None:
    return min(
        (it.check.secrecy for it in state.sides if it.check and it.check.secrecy), default=None
    )


def _people(state: Contest) -> list[str]:
    """Name the sides of a hidden contest by their people, since a typed name may be a secret."""
    players = (side.player if side.was_asked or not side.check else None for side in state.sides)
    return [person(player or state.starter) for player in players]


def _challenge(card: str, state: Contest, parsed: ContestLine) -> Message:
    about = [
        line.task or (line.attribute or next(iter(line.scores), "")).upper()
        for line in parsed.sides
    ]
    if _is_secret(state, parsed):
        text = render.challenge(state.sides, _people(state), "")
    else:
        names = [typed(it.name) if it.check else person(it.player or "") for it in state.sides]
        text = render.challenge(state.sides, names, " vs ".join(dict.fromkeys(about)))
    return Message(TABLE, text, buttons=(Button("Roll", "answer", card, "primary"),))


def _load(context: Context, card: str) -> Contest:
    if state := cards.find(context.db, card, context.game_if_any, Contest):
        return state
    raise Refusal("That contest is over.")


def answer(context: Context, request: Request) -> Reply:
    """Roll for a side that was mentioned, from its player's sheet."""
    state = _load(context, request.words)
    waiting = [place for place, side in enumerate(state.sides) if not side.check]
    own = [place for place in waiting if state.sides[place].player == context.person.id]
    if not waiting:
        raise Refusal("That challenge has been answered.")
    if not own and not context.is_gm:
        raise Refusal("Only the person who was challenged, or the GM, can answer.")
    # The names were checked when the contest began; here they need only be recognised.
    parsed = parse_contest(
        state.words,
        context.rules,
        lambda word: characters.keys_with(context.db, context.game, None, word),
    )
    sides = list(state.sides)
    for place in own or waiting:
        sides[place] = replace(answered_side(context, parsed.sides[place]), was_asked=True)
    state = replace(state, sides=(sides[0], sides[1]))
    if not all(side.check for side in sides):
        cards.save(context.db, request.words, context.game, state)
        return Reply((replace(_challenge(request.words, state, parsed), replaces=True),))
    reply = _fight(context, request.words, state)
    names = [typed(side.name) for side in sides]
    heading = "⚔️ **Contest**" if _secrecy(state) else render.heading(names)
    answered = Message(TABLE, heading, replaces=True)
    return replace(reply, messages=(answered, *reply.messages))


def answered_side(context: Context, line: Line) -> Side:
    """Build a side from the sheet of the person that it mentions."""
    player = line.person or ""
    if line.character or line.name:
        character = actors.named(context, line.character or line.name, player)
    else:
        character = characters.active(context.db, context.game, player)
    if not character and not line.scores:
        raise Refusal(f"That needs a character to roll from. {actors.HOW_TO_MAKE_ONE}")
    unnamed = Actor(context.person.name if player == context.person.id else _UNNAMED, player)
    return _side(context, Actor.playing(character) if character else unnamed, line)


def next_round(context: Context, request: Request) -> Reply:
    """Roll the next round of a contest that paused."""
    card, _, played = request.words.rpartition(":")
    state = _load(context, card)
    if (
        context.person.id not in (state.starter, *(it.player for it in state.sides))
        and not context.is_gm
    ):
        raise Refusal("Only the two sides, or the GM, can roll the next round.")
    if played != str(state.rounds):
        raise Refusal("That round has been rolled already.")
    return _fight(context, card, state)


def _checks(state: Contest) -> Sides:
    first, second = (side.check for side in state.sides)
    assert first
    assert second
    return first, second


def _fight(context: Context, card: str, state: Contest) -> Reply:
    rules, sides, secrecy = context.rules, _checks(state), _secrecy(state)
    own_dice = any(side.own_roll is not None for side in sides)
    if own_dice and secrecy == "blind":
        raise Refusal("You cannot throw your own dice for a blind roll. Leave out “rolled”.")
    # A pause would show the table that a hidden round was a stalemate.
    pauses = rules.stalemate == "pause" and not secrecy
    most = 1 if pauses else limits.CONTEST_ROUNDS - state.rounds
    winnable = own_dice or can_be_won(sides, rules.contest)
    rounds = play(sides, rules.contest, context.dice, most) if winnable else []
    winner, played = rounds[-1].winner if rounds else None, state.rounds + len(rounds)
    buttons: tuple[Button, ...] = ()
    if pauses and rounds and winner is None and played < limits.CONTEST_ROUNDS:
        first, second = (
            replace(it, check=replace(check, own_roll=None))
            for it, check in zip(state.sides, sides, strict=True)
        )
        cards.save(
            context.db,
            card,
            context.game_if_any,
            replace(state, sides=(first, second), rounds=played),
        )
        buttons = (Button("Next round", "rematch", f"{card}:{played}", "primary"),)
    else:
        cards.delete(context.db, card, Contest)
    mentioned = (side.player for side in state.sides if side.was_asked and side.player)
    roll = Roll(
        tuple(_roller(state, side) for side in state.sides),
        partial(_account, state, rounds),
        secrecy,
        author=state.starter,
        by_gm=state.by_gm,
        readers=tuple(dict.fromkeys((context.person.id, state.starter, *mentioned))),
        buttons=buttons,
    )
    totals = [[outcome.total for outcome in one.outcomes] for one in rounds]
    return Reply(publish(context, roll).messages, {"winner": winner, "rounds": totals})


def _roller(state: Contest, side: Side) -> Actor:
    player = side.player or state.starter
    return Actor(side.name, player, is_npc=state.by_gm and player == state.starter)


def _account(state: Contest, rounds: list[Round], sight: Sight) -> Account:
    sides, title = _checks(state), typed(" vs ".join(sight.names))
    entries = tuple(_entry(state, rounds, place, sight) for place in (0, 1))
    tone: Tone = "success" if rounds and rounds[-1].winner is not None else "plain"
    blind_text = f"🙈 **Rolled blind** · {title}"
    if not sight.words:
        return Account(title, render.bare_result(sight.names, rounds), entries, blind_text, tone)
    text, brief = render.result(sight.names, sides, rounds, state.rounds)
    label, notes = sides[0].label or sides[1].label, sides[0].notes + sides[1].notes
    blind_text = lines(blind_text, view.label(label), view.notes(notes))
    return Account(title, text, entries, blind_text, tone, brief)


def _entry(state: Contest, rounds: list[Round], place: int, sight: Sight) -> Entry:
    side, check = state.sides[place], _checks(state)[place]
    winner = rounds[-1].winner if rounds else None
    verdict = "undecided" if winner is None else "won" if winner == place else "lost"
    totals = " ".join(str(one.outcomes[place].total) for one in rounds)
    entry = Entry(
        side.player or state.starter,
        sight.names[place],
        "contest",
        f"{verdict}, {totals or 'no roll'} on {check.dice}",
        subject="contest",
        dice=str(check.dice),
        total=totals,
        success=None if winner is None else winner == place,
    )
    if not sight.words:
        return entry
    own = "" if check.own_roll is None else " (own dice)"
    return replace(
        entry,
        summary=f"{entry.summary}{own}, needed {check.target}",
        subject=f"contest, {check.subject}",
        label=check.label,
        working=view.working(check),
        target=check.target,
        d20s=totals if side.player and check.dice.sides == 20 and not own else None,
    )
