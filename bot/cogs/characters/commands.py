"""/char, but for levels, import and export."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors, sheet_card, view
from bot.cogs.characters.storing import choose_another, entry_for
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import lines, person, typed
from bot.core.paging import page_of
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, Reply, say
from bot.core.scope import whose
from bot.core.topics import CHARACTERS
from bot.storage import characters
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.words.mentions import character_in

group("char", "Your characters")

_PAGE = 20


@command(
    "char show",
    "See a sheet, and roll from it",
    CHARACTERS,
    who=IN_A_GAME,
    takes="Whose, if not your active character's",
    complete=actors.names_like,
)
def show(context: Context, words: str = "") -> Reply:
    return Reply((sheet_card.message(actors.named_in(context, words), context.rules),))


@command("char list", "List your characters (for a GM, everyone's)", CHARACTERS, who=IN_A_GAME)
def list_(context: Context) -> Reply:
    return _page(context, 0, replaces=False)


@button("char page", who=IN_A_GAME)
def turn_page(context: Context, number: int) -> Reply:
    return _page(context, number, replaces=True)


def _page(context: Context, number: int, replaces: bool) -> Reply:
    fetch = partial(characters.listing, context.db, context.game, whose(context))
    page = page_of(fetch, number, _PAGE, turn_page.button)
    text = view.listing(page.items, with_players=context.is_gm)
    text = text or typed(f"No characters yet. {actors.HOW_TO_MAKE_ONE}")
    return say(CALLER, text, *page.turns, replaces=replaces)


def _own_names(context: Context, typed: str) -> list[str]:
    return characters.names_like(context.db, context.game, context.person.id, typed, limits.CHOICES)


@command(
    "char use",
    "Switch your active character",
    CHARACTERS,
    who=IN_A_GAME,
    takes="The character's name",
    examples=["Sneaky Pete"],
    complete=_own_names,
)
def use(context: Context, words: str) -> Reply:
    name, _ = character_in(words)
    if name and not actors.named(context, name, context.person.id):
        offers = (Offer(it, it) for it in _own_names(context, "")[:10])
        raise Refusal(f"“{name}” is none of your characters.", *offers)
    character = actors.chosen(context, name, context.person.id)
    is_npc = character.is_npc and context.is_gm  # a former GM who chooses one means to play it
    playing = replace(character, is_npc=is_npc, player_name=context.person.name)
    characters.save(context.db, context.game, playing)
    characters.activate(context.db, context.game, character)
    return say(CALLER, f"▶️ You are playing **{typed(character.sheet.name)}**.")


@command(
    "char delete",
    "Delete a character",
    CHARACTERS,
    who=IN_A_GAME,
    takes="The character's name",
    examples=["Brother Odo"],
    complete=actors.names_like,
)
def delete(context: Context, words: str) -> Reply:
    character = actors.named_in(context, words)
    name = character.sheet.name
    if not context.request.confirmed:
        exactly = f"{name} {person(character.player)}"
        return ask_first(context, f"Delete **{typed(name)}** for good?", "Delete", exactly)
    characters.delete(context.db, character)
    context.note(entry_for(context, character, "deleted"))
    heir = choose_another(context, character)
    return say(
        CALLER,
        lines(
            f"**{typed(name)}** is deleted.",
            f"▶️ **{typed(heir.sheet.name)}** is now active." if heir else "",
        ),
    )
