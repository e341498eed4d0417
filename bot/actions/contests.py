"""/contest, and its Roll and Next round buttons."""

from dataclasses import replace

from bot.actions import cast, publishing
from bot.actions.cast import Actor
from bot.actions.context import Context
from bot.markup import lines
from bot.records import Contest, Entry, Side
from bot.render import checks
from bot.render import contests as render
from bot.reply import CALLER, TABLE, Button, Message, Player, Reply
from bot.request import Request
from bot.storage import cards, characters
from rules import limits
from rules.check import Check
from rules.contest import Round, Sides, build_side, can_be_won, play
from rules.errors import Refusal
from rules.words.contest_line import ContestLine, parse_contest
from rules.words.line import Line, Secrecy


def contest(context: Context, request: Request) -> Reply:
    """Start a contest. It is rolled at once unless a side has still to answer."""
    parsed = parse_contest(request.words, context.rules, cast.usable_names(context))
    state = Contest(request.words, context.person.id, typed_sides(context, parsed))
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
        name = actor.name if actor else line.name.strip('"') or "The other side"
        if not actor and not line.scores:
            raise Refusal(
                f"{name} needs a score, as in “str 9”, being none of your characters. To have "
                "another player roll from their sheet, mention them with @. A label goes after #."
            )
        with parsed.correcting(place):
            check = build_side(line, actor.sheet if actor else None, context.rules)
        sides.append(Side(limits.short_name(name), actor.player if actor else None, check))
    return sides[0], sides[1]


def _actor(context: Context, line: Line, place: int) -> Actor | None:
    if line.character or line.name.lower() in ("me", "i", "myself"):
        return cast.actor_for(context, line)
    if line.name:
        character = cast.named(context, line.name) if context.game_if_any else None
        return Actor.playing(character) if character else None
    return cast.actor_for(context, line) if place == 0 or line.person else None


def _is_secret(state: Contest, parsed: ContestLine) -> bool:
    return any(line.secrecy for line in parsed.sides) or bool(_secrecy(state))


def _secrecy(state: Contest) -> Secrecy | None:
    return min(
        (it.check.secrecy for it in state.sides if it.check and it.check.secrecy), default=None
    )


def _challenge(card: str, state: Contest, parsed: ContestLine) -> Message:
    about = [
        line.task or (line.attribute or next(iter(line.scores), "")).upper()
        for line in parsed.sides
    ]
    text = render.challenge(
        state.sides, "" if _is_secret(state, parsed) else " vs ".join(dict.fromkeys(about))
    )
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
        sides[place] = answered_side(context, parsed.sides[place])
    state = replace(state, sides=(sides[0], sides[1]))
    if not all(side.check for side in sides):
        cards.save(context.db, request.words, context.game, state)
        return Reply((replace(_challenge(request.words, state, parsed), replaces=True),))
    reply = _fight(context, request.words, state)
    answered = Message(TABLE, f"⚔️ **Contest** · {render.title(sides)}", replaces=True)
    return replace(reply, messages=(answered, *reply.messages))


def answered_side(context: Context, line: Line) -> Side:
    """Build a side from the sheet of the person that it mentions."""
    player = line.person or ""
    if line.character or line.name:
        character = cast.named(context, line.character or line.name, player)
    else:
        character = characters.active(context.db, context.game, player)
    if not character and not line.scores:
        raise Refusal(f"That needs a character to roll from. {cast.HOW_TO_MAKE_ONE}")
    check = build_side(line, character.sheet if character else None, context.rules)
    unnamed = context.person.name if player == context.person.id else "The other side"
    return Side(character.sheet.name if character else line.name or unnamed, player, check)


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
    for place, side in enumerate(state.sides):
        publishing.log_roll(context, _entry(state, side, sides[place], rounds, place), secrecy)
    text, brief = render.result([side.name for side in state.sides], sides, rounds, state.rounds)
    title = render.title(state.sides)
    message = Message(TABLE, text, "plain" if winner is None else "success", buttons, brief=brief)
    unseen = lines(
        f"🙈 **Rolled blind** · {title}",
        checks.label(sides[0].label or sides[1].label),
        checks.notes(sides[0].notes + sides[1].notes),
    )
    actor = Actor(context.person.name, context.person.id)
    messages = publishing.publish(context, actor, publishing.Shown(title, message, unseen), secrecy)
    if secrecy == "private" and state.starter != context.person.id:
        messages += (replace(message, to=Player(state.starter)),)
    totals = [[outcome.total for outcome in one.outcomes] for one in rounds]
    return Reply(messages, {"winner": winner, "rounds": totals})


def _entry(state: Contest, side: Side, check: Check, rounds: list[Round], place: int) -> Entry:
    outcomes = [one.outcomes[place] for one in rounds]
    winner = rounds[-1].winner if rounds else None
    verdict = "undecided" if winner is None else "won" if winner == place else "lost"
    totals = " ".join(str(outcome.total) for outcome in outcomes)
    thrown = side.player and check.dice.sides == 20 and check.own_roll is None
    own = "" if check.own_roll is None else " (own dice)"
    return Entry(
        side.player or state.starter,
        side.name,
        "contest",
        f"{verdict}, {totals or 'no roll'} on {check.dice}{own}, needed {check.target}",
        subject=f"contest, {check.subject}",
        label=check.label,
        working=checks.working(check),
        dice=str(check.dice),
        total=totals,
        target=check.target,
        success=None if winner is None else winner == place,
        d20s=totals if thrown else None,
    )
