"""/odds. The words are read here; the sums and the pictures are left for after the commit."""

import re
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.cogs.characters import actors
from bot.cogs.checks import contest_view, foes
from bot.cogs.checks.commands import careful_command
from bot.cogs.checks.sides import mentioned_side, typed_sides
from bot.cogs.checks.view import outlook
from bot.cogs.dice.macros import usable_macros
from bot.cogs.fights import attacks
from bot.cogs.fights.card import Ongoing, check_attacks_are_rolled
from bot.cogs.odds import view
from bot.core.access import ANYONE
from bot.core.actor import THE_GM
from bot.core.context import Context
from bot.core.declarations import command, completer
from bot.core.markup import dotted
from bot.core.reply import CALLER, TABLE, Audience, Reply
from bot.core.scope import scope_of
from bot.core.topics import DICE
from bot.storage.records import Contest
from rules.dice.tree import Statement
from rules.game import finesse
from rules.game.attacks import lowest_that_hits
from rules.game.chances import CheckRecipe
from rules.game.line import Line, Secrecy
from rules.game.target import CHECK, SAVE, build_check
from rules.text.errors import Offer, Refusal, inside_line
from rules.words.blows import blow_of
from rules.words.check_line import AttemptLine, CheckLine, SaveLine, TryLine, line_of
from rules.words.contest_line import parse_contest
from rules.words.damage_line import AttackLine, DamageLine
from rules.words.reader import read, understand
from rules.words.roll_kinds import (
    as_pick_pockets,
    dice_are_a_check,
    has_two_sides,
    implied_kind,
    split_kind,
    split_public,
)
from rules.words.roll_line import expand_macro, is_notation, read_roll
from rules.words.secrecy_words import word_of_secrecy
from rules.words.thing_names import mention_in

B = TypeVar("B", bound=DamageLine)
_USUAL_ACS = range(10, 21, 2)
_KINDS = ("check", "save", "contest", "pick", "disarm", "attempt", "roll", "damage", "attack")


def _odds_words(context: Context, typed: str) -> list[str]:
    return [*completer(CheckLine)(context, typed), "save", *context.rules.saves, "contest", "pick"]


@command(
    "odds",
    "See the exact odds, privately",
    DICE,
    who=ANYONE,
    takes="A check, a save, a contest or any dice: 4d6kh3 >= 15",
    examples=["dex 12 vs 2hd", "contest str 14 vs str 9", "4d6kh3 >= 15"],
    patterns=["{task} {checker}", "save {save} {saver}", "4d6kh3 >= 15"],
    complete=_odds_words,
)
def odds(context: Context, words: str) -> Reply:
    words, is_public = split_public(words)
    may_be_secret = word_of_secrecy(words)
    to = TABLE if is_public and not may_be_secret else CALLER
    kind, rest = split_kind(words, _KINDS)
    kind = kind or _guess_kind(context, rest)
    is_a_guess = rest == words
    if kind == "pick" and (pockets := as_pick_pockets(rest)):
        return _of_check(context, to, "check", pockets)
    with inside_line(before=("public " if is_public else "") + words.removesuffix(rest)):
        if may_be_secret and kind != "contest":
            rest = f"publicly, {rest}"  # these odds are private, so there is nothing to ask
        if kind == "check" and is_a_guess and (careful := _as_a_try(context, rest)):
            return _of_attempt(context, to, *careful)
        if kind in ("check", "save"):
            return _of_check(context, to, kind, rest)
        if kind == "attack":
            return _of_attack(context, to, rest)
        if kind == "contest":
            return _of_contest(context, to, rest)
        if kind in ("roll", "damage"):
            return _of_dice(context, to, kind, rest)
        return _of_attempt(context, to, kind, rest)


def _guess_kind(context: Context, words: str) -> str:
    if re.search(r"(?i)^(?:of |to |if i )?(?:hit|hitting|attack|attacking)\b", words):
        return "attack"
    if has_two_sides(words, context.rules):
        return "contest"
    if is_notation(words):
        return dice_are_a_check(words, context.rules) or "roll"
    if expand_macro(words, usable_macros(context)):
        return "roll"
    return implied_kind(words, context.rules) or "check"


def _as_a_try(context: Context, words: str) -> tuple[str, str] | None:
    """Give the command and the words of "if I pick the lock", which is not the plain check."""
    line = line_of(CheckLine, words, scope_of(context))
    command = careful_command(line.task, context.rules)
    return (command, line.without("task")) if command else None


def _unrolled(line: Line) -> Line:
    """Set aside the words that only matter once dice are thrown."""
    unused = [
        f"rolled {line.rolled}" if line.rolled else "",
        "blind" if line.secrecy == "blind" else "",
    ]
    notes = [f"“{word}” not counted: nothing is rolled here." for word in unused if word]
    return replace(line, rolled=None, notes=(*line.notes, *notes))


def _audience(to: Audience, *secrecies: Secrecy | None) -> Audience:
    """Keep the odds private if any word asked for secrecy, even beside "public"."""
    return CALLER if any(secrecies) else to


def _of_check(context: Context, to: Audience, kind: str, words: str) -> Reply:
    rules, setting = context.rules, SAVE if kind == "save" else CHECK
    typed_line = read(SaveLine if kind == "save" else CheckLine, words, scope_of(context))
    foes.ask_about_monsters(context, typed_line)
    if typed_line.faces_a_monster and not (context.is_gm and to == CALLER):
        raise Refusal(
            "Those odds would give away the monster's hit dice, so only the GM gets them, in "
            "private. Leave it out, or guess, as in “vs 2hd”."
        )
    line = _unrolled(typed_line.as_line())
    build = partial(build_check, line, rules=rules, setting=setting)
    actor, check = actors.with_check(context, actors.actor_for(context, line), line, build)
    question = CheckRecipe(check, line, actor.sheet, rules, setting)
    return Reply(
        later=partial(view.of_check, _audience(to, line.secrecy), question), outlook=outlook(check)
    )


def _of_attempt(context: Context, to: Audience, kind: str, words: str) -> Reply:
    rules, grammar = context.rules, AttemptLine if kind == "attempt" else TryLine
    line = _unrolled(line_of(grammar, words, scope_of(context)._replace(things=tuple)))
    task = {"pick": "lock", "disarm": "trap"}.get(kind) or finesse.named_task(line, rules)
    name, manner, _ = mention_in(line.name)
    if name:
        note = f"These are the odds for any {task}: /odds does not look at the one that you name."
        line = replace(line, notes=(*line.notes, note))
    line = replace(line, label=dotted(manner, line.label))
    rows = finesse.care_rows(rules)
    care = finesse.declared_care(line, rules) if line.care or line.seconds is not None else rows[0]
    build = partial(finesse.build_attempt, task, line, care=care, rules=rules)
    actor, check = actors.with_check(context, actors.actor_for(context, line), line, build)
    sheet = actor.sheet
    table = ""
    if context.is_gm and to == CALLER and check.automatic is None:
        table = view.failure_table(finesse.failure_chances(task, line, sheet, rules))
    line = replace(line, task=rules.checked_task(task))
    question = CheckRecipe(check, line, sheet, rules, finesse.attempt_setting(task, care, rules))
    return Reply(
        later=partial(view.of_check, _audience(to, line.secrecy), question, table),
        outlook=outlook(check),
    )


def _as_read(context: Context, grammar: type[B], words: str) -> B:
    """Give a blow's likeliest reading. Odds change nothing, so what is left over is only echoed."""
    understood = understand(grammar, words, scope_of(context)._replace(is_gm=lambda: False))
    assert understood
    line = understood.readings[0]
    is_dropped = understood.unused and grammar.leftovers == "preview"
    return (
        replace(line, label=dotted(f"not counted: {understood.unused}", line.label))
        if is_dropped
        else line
    )


def _of_attack(context: Context, to: Audience, words: str) -> Reply:
    """Give the chance to hit. Against a monster, all but the GM get it for a range of ACs."""
    check_attacks_are_rolled(context)
    rules, ongoing, line = (
        context.rules,
        Ongoing.if_any(context),
        _as_read(context, AttackLine, words),
    )
    if line.target and line.source and line.source.has("characters") and not line.character:
        raise Refusal("I have the odds of a character's attack, but not of a monster's.")
    actor = actors.roller(context, line)
    blow, ac, to = blow_of(line, actor.sheet, rules), line.ac, _audience(to, line.secrecy)
    if ac is None and ongoing and context.is_gm and to == CALLER:
        target = attacks.target_of(context, line, ongoing, actor)
        ac = ongoing.fight.groups[target.place].kind.defence(rules) if target else None
    needed = {
        it: lowest_that_hits(it, blow.bonus, rules) for it in (_USUAL_ACS if ac is None else [ac])
    }
    if rules.combat.attacks == "always_hit":
        needed = {}
    return Reply(later=partial(view.of_attack, to, blow, needed, line.edge))


def _of_contest(context: Context, to: Audience, words: str) -> Reply:
    parsed = parse_contest(words, scope_of(context))
    parsed = replace(parsed, sides=(_unrolled(parsed.sides[0]), _unrolled(parsed.sides[1])))
    sides = list(typed_sides(context, parsed))
    for place, side in enumerate(sides):
        if not side.check:
            if not context.is_gm:
                raise Refusal(
                    "Only the GM can read someone else's sheet. Type that side's numbers."
                )
            with parsed.correcting(place):
                sides[place] = mentioned_side(context, parsed.sides[place])
    to = _audience(to, *(line.secrecy for line in parsed.sides))
    # A GM's character is named in public only for a roll.
    names = [THE_GM if to == TABLE and it.player in context.gms else it.name for it in sides]
    checks = Contest(words, context.person.id, (sides[0], sides[1])).checks
    return Reply(
        later=partial(view.of_contest, to, names, checks, context.rules.contest),
        outlook=contest_view.outlook(sides),
    )


def _of_dice(context: Context, to: Audience, kind: str, words: str) -> Reply:
    statements: tuple[Statement, ...]
    if kind == "damage":
        line = _as_read(context, DamageLine, words)
        blow = blow_of(line, actors.roller(context, line).sheet, context.rules)
        statements, secrecy = (blow.statement,), line.secrecy
    else:
        roll = read_roll(words, scope_of(context), partial(usable_macros, context))
        statements, secrecy = roll.statements, roll.shared.secrecy
    if len(statements) > 1:
        apart = (Offer(it.text, it.text) for it in statements[:5])
        raise Refusal("Ask about one roll at a time.", *apart)
    later = partial(view.of_dice, _audience(to, secrecy), statements[0])
    return Reply(later=later, outlook=statements[0].text)
