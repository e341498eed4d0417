"""/roll, /damage and /macro."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.checks import view
from bot.cogs.dice import view as render
from bot.cogs.secrets.publishing import Account, Roll, Sight, publish
from bot.core.context import Context
from bot.core.markup import code, dotted, lines, typed
from bot.core.prompts import again_button
from bot.core.reply import CALLER, Button, Reply, say
from bot.core.request import Request
from bot.storage import games
from bot.storage.games import WHOLE_GAME
from bot.storage.records import Entry
from rules.dice.parser import parse_dice
from rules.dice.roller import Rolled, Roller
from rules.dice.tree import Statement
from rules.game.line import Secrecy
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.phrasing import clipped, closest, did_you_mean
from rules.text.tidying import ARTICLES, fold, tidy
from rules.words.damage_line import parse_blow
from rules.words.roll_line import expand_macro, is_notation, parse_macro, split_secrecy


def usable_macros(context: Context) -> dict[str, str]:
    """Map the names of the game's macros, and over them the caller's own, to their rolls."""
    if not context.game_if_any:
        return {}
    owners = (WHOLE_GAME, context.person.id)
    return {
        name: roll
        for owner in owners
        for name, roll in games.macros_of(context.db, context.game, owner).items()
    }


def read_roll(context: Context, words: str) -> tuple[str, str, Secrecy | None]:
    """Give a line's macro name if it has one, its notation, and its secrecy."""
    words, secrecy = split_secrecy(tidy(words))
    if is_notation(words):
        return "", words, secrecy
    macros = usable_macros(context)
    with inside_line(after=secrecy or ""):
        if expanded := expand_macro(words, macros):
            notation, own_secrecy = split_secrecy(expanded[1])
            return expanded[0], notation, secrecy or own_secrecy
        guess = closest(words, macros)
        if not guess and (dice := re.search(r"(?i)\b[0-9]*d ?[0-9%].*?(?= [a-z]{2}|$)", words)):
            others = f"{words[: dice.start()]}{words[dice.end() :]}".strip()
            guess = f"{dice[0].replace('d ', 'd')} {'' if others in ARTICLES else others}".strip()
        raise Refusal(
            f"“{clipped(words, 40)}” starts with neither dice nor the name of a macro. For a "
            "check, use /check."
            if words
            else "Say what to roll.",
            Offer(guess, guess) if guess else Offer("2d6+1"),
        )


def roll(context: Context, request: Request) -> Reply:
    """Roll dice notation, or a macro."""
    name, notation, secrecy = read_roll(context, request.words)
    # A correction must never turn a secret roll into a public one.
    with inside_line(before=secrecy or "", command="roll"):
        statements = parse_dice(notation)
    buttons = () if secrecy else (again_button(context, notation),)
    return _rolled(context, "roll", name, statements, secrecy, buttons)


def damage(context: Context, request: Request) -> Reply:
    """Roll a weapon's damage."""
    blow = parse_blow(request.words, context.rules)
    subject = ", ".join(filter(None, ("damage", blow.weapon, "backstab" * blow.backstab)))
    statement = blow.statement._replace(note=blow.label)
    return _rolled(
        context, "damage", subject, [statement], blow.secrecy, (), view.notes(blow.notes)
    )


def _rolled(
    context: Context,
    command: str,
    subject: str,
    statements: Sequence[Statement],
    secrecy: Secrecy | None,
    buttons: tuple[Button, ...],
    notes: str = "",
) -> Reply:
    actor = actors.caller(context)
    results = Roller(context.dice).roll_all(statements)
    success = results[0].success if len(results) == 1 else None
    totals = " ".join(str(rolled.total) for rolled in results)
    dice = "; ".join(f"{it.repeats}x {it.text}" if it.repeats > 1 else it.text for it in statements)
    plain_dice = re.sub(r" ?\[[^\]]*\]", "", dice)
    label = " · ".join(statement.note for statement in statements if statement.note)

    def describe(sight: Sight) -> Account:
        who, tone = sight.names[0], view.tone(success)
        entry = Entry(
            actor.player, who, command, "", dice=plain_dice, total=totals, success=success
        )
        if not sight.words:
            return Account(typed(who), render.totals_only(typed(who), results), (entry,), tone=tone)
        entry = replace(
            entry, summary=f"{totals} on {dice}", subject=subject, label=label, d20s=_d20s(results)
        )
        title = typed(f"{who}: {subject}" if subject else who)
        text, brief = render.result(title, results, notes)
        blind_text = lines(dotted("🙈 **Rolled blind**", typed(dice)), view.label(label), notes)
        return Account(title, text, (entry,), blind_text, tone, brief)

    published = publish(context, Roll((actor,), describe, secrecy, buttons=buttons))
    return Reply(published.messages, {"totals": [rolled.total for rolled in results]})


def _d20s(results: Sequence[Rolled]) -> str | None:
    """List the d20s as they fell, dropped ones too, from terms that do not change their faces."""
    thrown = [
        face
        for rolled in results
        for term, (faces, *_) in zip(rolled.statement.terms, rolled.throws, strict=True)
        if term.sides == 20
        and not (term.modifiers and any(it is not None for it in term.modifiers[:4]))
        for face in faces
    ]
    return " ".join(map(str, thrown[: limits.REPEATS])) or None


def save_macro(context: Context, request: Request) -> Reply:
    """Name a roll. A GM's is for the whole game, unless its line starts with "my"."""
    words = re.sub(r"(?i)^\s*my ", "", request.words) if context.is_gm else request.words
    owner = WHOLE_GAME if context.is_gm and words == request.words else context.person.id
    name, notation = parse_macro(words)
    macros = games.macros_of(context.db, context.game, owner)
    name = fold(name)
    if name not in macros and len(macros) >= limits.MACROS:
        raise Refusal(f"You can keep {limits.MACROS} macros. Delete one first.")
    games.save_macro(context.db, context.game, owner, name, notation)
    shared = (
        f"Everyone in this game can see and use it. {code('/macro save my …')} keeps one to "
        "yourself."
    )
    return say(
        CALLER,
        lines(
            f"{code(f'/roll {name}')} now rolls {code(notation)}.",
            f"It used to roll {code(macros[name])}." if name in macros else "",
            shared if owner == WHOLE_GAME else "",
        ),
    )


def list_macros(context: Context, request: Request) -> Reply:
    """List the macros that the caller can use."""
    rows = [
        f"**{typed(name)}** {code(notation)}{whose}"
        for owner, whose in ((context.person.id, ""), (WHOLE_GAME, " (the GM's)"))
        for name, notation in games.macros_of(context.db, context.game, owner).items()
    ]
    return say(CALLER, lines(*rows) or f"No macros yet. Try {code('/macro save sword d20+3; d8')}.")


def delete_macro(context: Context, request: Request) -> Reply:
    """Forget a macro, and show the line that brings it back."""
    name, known = fold(request.words), []
    for owner in (context.person.id, WHOLE_GAME)[: 1 + context.is_gm]:
        macros = games.macros_of(context.db, context.game, owner)
        known += list(macros)
        if name in macros:
            games.delete_macro(context.db, context.game, owner, name)
            mine = "my " if context.is_gm and owner else ""
            return say(
                CALLER, f"Deleted. To undo: {code(f'/macro save {mine}{name} = {macros[name]}')}"
            )
    raise Refusal(f"You have no macro “{clipped(name, 40)}”. {did_you_mean(name, known)}".strip())
