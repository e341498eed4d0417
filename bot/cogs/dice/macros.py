"""/macro: named rolls."""

from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import code, lines, typed
from bot.core.reply import CALLER, Reply, say
from bot.core.topics import DICE
from bot.storage import games
from bot.storage.games import WHOLE_GAME
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import clipped, closest, did_you_mean
from rules.text.tidying import fold, unquoted
from rules.words.roll_line import parse_macro, split_own

group("macro", "Named rolls")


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


def macro_names(context: Context, typed: str) -> list[str]:
    """List the macros that the caller can use, for autocomplete."""
    return list(usable_macros(context))


@command(
    "macro save",
    "Name a roll (a GM's are for the whole game)",
    DICE,
    who=IN_A_GAME,
    takes="A name, then the roll: sword d20+3; d8",
    examples=["sword d20+3; d8"],
)
def save_macro(context: Context, words: str) -> Reply:
    words, is_own = split_own(words)
    owner = WHOLE_GAME if context.is_gm and not is_own else context.person.id
    name, notation = parse_macro(words, context.rules)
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


@command("macro list", "List the named rolls that you can use", DICE, who=IN_A_GAME)
def list_macros(context: Context) -> Reply:
    rows = [
        f"**{typed(name)}** {code(notation)}{whose}"
        for owner, whose in ((context.person.id, ""), (WHOLE_GAME, " (the GM's)"))
        for name, notation in games.macros_of(context.db, context.game, owner).items()
    ]
    return say(CALLER, lines(*rows) or f"No macros yet. Try {code('/macro save sword d20+3; d8')}.")


@command(
    "macro delete",
    "Forget a named roll",
    DICE,
    who=IN_A_GAME,
    takes="Its name",
    examples=["sword"],
    complete=macro_names,
)
def delete_macro(context: Context, words: str) -> Reply:
    bare, is_own = split_own(words)
    known: list[str] = []
    for owner in (
        [context.person.id, WHOLE_GAME] if context.is_gm and not is_own else [context.person.id]
    ):
        macros = games.macros_of(context.db, context.game, owner)
        known += list(macros)
        name = fold(words) if fold(words) in macros else fold(unquoted(bare))
        if name in macros:
            games.delete_macro(context.db, context.game, owner, name)
            mine = "my " if context.is_gm and owner else ""
            return say(
                CALLER, f"Deleted. To undo: {code(f'/macro save {mine}{name} = {macros[name]}')}"
            )
    guess = closest(bare, known)
    raise Refusal(
        f"You have no macro “{clipped(bare, 40)}”. {did_you_mean(bare, known)}".strip(),
        *([Offer(guess, guess)] if guess else []),
    )
