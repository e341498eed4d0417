"""/char, but for import and export."""

import re
from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors, view
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import code, dotted, lines, person, typed
from bot.core.paging import page_of
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage import characters
from bot.storage.records import Character, Entry
from rules.game.line import Line
from rules.game.sheet import Sheet, amended, character_name, roll_scores
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import name_key
from rules.text.tidying import tidy, unquoted
from rules.text.tokens import MENTION
from rules.words.sheet_line import read_sheet_line, split_name

group("char", "Your characters")

_PAGE = 20
_RENAME = re.compile(r"(?:^|[ ,])(?:name|rename)(?: to)?[ :=]+(.+)", re.IGNORECASE)
_CLEAR = re.compile(r"\bno (class|race)\b|\b(class|race):? none\b", re.IGNORECASE)
_AS = re.compile(r"(?:^|[ ,])as +", re.IGNORECASE)


def store(context: Context, old: Character | None, new: Character) -> Character:
    """Write a sheet and log the change. A player's first character becomes the active one."""
    db, game = context.db, context.game
    namesakes = characters.with_keys(db, game, new.player, [name_key(new.sheet.name)])
    if any(other.id != new.id for other in namesakes):
        raise Refusal(
            f"There is already a {new.sheet.name}. Change them with /char set, or pick another "
            "name."
        )
    if not old or old.player != new.player:
        if characters.count(db, game, new.player) >= limits.CHARACTERS:
            raise Refusal(f"A player can have {limits.CHARACTERS} characters in a game.")
        is_first = not characters.active(db, game, new.player)
        new = replace(new, active=is_first, is_npc=new.player in context.gms)
    characters.save(db, game, new)
    changed = view.changes(old.sheet if old else Sheet(new.sheet.name), new.sheet)
    if old and old.player != new.player:
        changed = dotted("handed over", changed)
        _choose_another(context, old)
    _log(context, new, changed if old else dotted("made", changed))
    return new


def _log(context: Context, character: Character, summary: str) -> None:
    by = "" if character.player == context.person.id else " (by the GM)"
    entry = Entry(character.player, character.sheet.name, "char", summary + by, "player", "sheet")
    context.note(entry)


def _choose_another(context: Context, gone: Character) -> Character | None:
    if not gone.active:
        return None
    return characters.activate_first(
        context.db, context.game, gone.player, gone.player in context.gms
    )


def _owner(context: Context, line: Line) -> tuple[str, str]:
    if line.person in (None, context.person.id):
        return context.person.id, context.person.name
    if not context.is_gm:
        raise Refusal("Only the GM can give a character to someone else.")
    assert line.person
    return line.person, characters.players(context.db, context.game).get(line.person, "")


def _make(context: Context, name: str, line: Line, sheet: Sheet) -> tuple[Character, str]:
    sheet = amended(replace(sheet, name=character_name(name)), line)
    made = store(context, None, Character(context.new_id(), *_owner(context, line), False, sheet))
    switch = f"The active character has not changed. To switch: {code(f'/char use {name}')}"
    return made, "" if made.active or made.player != context.person.id else switch


@command(
    "char new",
    "Make a character",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A name, then what you know: Sneaky Pete, thief 4, dex 12, leather",
    examples=["Sneaky Pete, thief 4, str 9 dex 12 con 10 cha 13, leather"],
    complete=actors.completer("sheet"),
)
def new(context: Context, words: str) -> Reply:
    name, line = read_sheet_line(words, context.rules)
    if not name:
        raise Refusal(
            "Start with the character's name, then a comma.",
            Offer(f"Sneaky Pete, {line.text or 'thief 4, dex 12'}"),
        )
    made, note = _make(context, name, line, Sheet(""))
    return say(CALLER, lines(view.whole(made.sheet, context.rules), note and f"\n{note}"))


@command(
    "char roll",
    "Roll a new character, 3d6 in order",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A name, and a class if you like: Brother Odo, cleric",
    examples=["Brother Odo, cleric"],
    complete=actors.completer("sheet"),
)
def roll(context: Context, words: str) -> Reply:
    name, line = read_sheet_line(words, context.rules)
    if line.scores:
        raise Refusal("The scores are rolled here, so leave them out, or use /char new.")
    name = name or f"Adventurer {characters.count(context.db, context.game, context.person.id) + 1}"
    throws = roll_scores(context.dice)
    scores = {attribute: sum(faces) for attribute, faces in throws.items()}
    made, note = _make(context, name, line, Sheet("", scores, level=1))
    totals = " ".join(map(str, scores.values()))
    summary = f"{totals} on 3d6 in order"
    entry = Entry(made.player, name, "char roll", summary, dice="6x 3d6", total=totals)
    rows = (
        f"{it.upper()} **{sum(faces)}** ({', '.join(map(str, faces))})"
        for it, faces in throws.items()
    )
    head = dotted(f"🎲 **{typed(name)}**", typed(view.description(made.sheet)), "3d6 in order")
    account = Account(typed(name), lines(head, *rows), (entry,))
    # A GM's character may be a secret.
    if made.is_npc:
        gm_part = GmPart(needs_settling=False)
        roll = Roll((), lambda _: account, "gm only", gm_part=gm_part)
    else:
        roll = Roll((), lambda _: account)
    messages = (*publish(context, roll).messages, *([Message(CALLER, note)] if note else []))
    return Reply(messages, {"scores": scores})


@command(
    "char set",
    "Change a sheet",
    CHARACTERS,
    who=IN_A_GAME,
    takes="For example: dex 13, or Joe, plate, or str +2 [gauntlets], or name Bob",
    examples=["wis 11", "str +2 [gauntlets]"],
    complete=actors.completer("sheet"),
)
def set_(context: Context, words: str) -> Reply:
    words, new_name = tidy(words), None
    if rename := _RENAME.search(re.sub(r"\[[^\]]*\]", lambda item: "_" * len(item[0]), words)):
        new_name, rest = split_name(words[rename.start(1) :], context.rules)
        if not new_name:  # it starts with a word of the game, as "Dex" does
            new_name, _, rest = rest.partition(",")
        words = f"{words[: rename.start()]} {rest}"
    cleared = {(one or other).lower() for one, other in _CLEAR.findall(words)}
    words = _CLEAR.sub("", words)
    before, *after = _AS.split(words, maxsplit=1)
    with inside_line(after=f", name {new_name}" if new_name else ""):
        name, line = read_sheet_line(f"{after[0]}, {before}" if after else before, context.rules)
    old = _to_change(context, name, words)
    calling = None if "class" in cleared else old.sheet.calling
    race = None if "race" in cleared else old.sheet.race
    sheet = amended(replace(old.sheet, calling=calling, race=race), line)
    if new_name:
        sheet = replace(sheet, name=character_name(unquoted(new_name)))
    player, player_name = _owner(context, line) if line.person else (old.player, old.player_name)
    if (sheet, player) == (old.sheet, old.player):
        return say(
            CALLER,
            f"**{typed(sheet.name)}** is already so. To change something: "
            f"{code('/char set dex 13')}",
        )
    store(context, old, replace(old, player=player, player_name=player_name, sheet=sheet))
    handed = f"now played by {person(player)}" if player != old.player else ""
    return say(
        CALLER,
        f"✏️ **{typed(sheet.name)}**: {dotted(typed(view.changes(old.sheet, sheet)), handed)}",
    )


def _to_change(context: Context, name: str, words: str) -> Character:
    if name and not actors.named(context, name):
        # It may be a slip for a word of the game, such as "chian", which this will point out.
        read_sheet_line(f'"" {words}', context.rules)
    return actors.chosen(context, name)


def _named(context: Context, words: str) -> Character:
    mention = re.search(MENTION, words)
    name = re.sub(rf"(?i)^as |{MENTION}", "", tidy(words))
    return actors.chosen(context, unquoted(name), mention["mention"] if mention else None)


@command(
    "char show",
    "See a sheet, with its targets and odds",
    CHARACTERS,
    who=IN_A_GAME,
    takes="Whose, if not your active character's",
    complete=actors.names_like,
)
def show(context: Context, words: str = "") -> Reply:
    return say(CALLER, view.whole(_named(context, words).sheet, context.rules))


@command("char list", "List your characters (for a GM, everyone's)", CHARACTERS, who=IN_A_GAME)
def list_(context: Context) -> Reply:
    return _page(context, 0, replaces=False)


@button("char page", who=IN_A_GAME)
def turn_page(context: Context, number: int) -> Reply:
    return _page(context, number, replaces=True)


def _page(context: Context, number: int, replaces: bool) -> Reply:
    fetch = partial(characters.listing, context.db, context.game, actors.whose(context))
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
    character = actors.chosen(context, unquoted(words), context.person.id)
    if not context.is_gm:  # a former GM who chooses an NPC means to play it
        characters.save(context.db, context.game, replace(character, is_npc=False))
    characters.activate(context.db, context.game, character)
    return say(CALLER, f"▶️ You are playing **{typed(character.sheet.name)}**.")


@command(
    "char levelup",
    "Gain a level",
    CHARACTERS,
    who=IN_A_GAME,
    takes="The character's name",
    examples=["Sneaky Pete"],
    complete=actors.names_like,
)
def level_up(context: Context, words: str) -> Reply:
    old = _named(context, words)
    if old.sheet.level is None:
        raise Refusal(f"{old.sheet.name} has no level yet. Give one with /char set level 1.")
    level = limits.within(old.sheet.level + 1, limits.LEVEL, "A level")
    store(context, old, replace(old, sheet=replace(old.sheet, level=level)))
    to = CALLER if old.is_npc or old.player in context.gms else TABLE
    return say(to, f"⭐ **{typed(old.sheet.name)}** is now level **{level}**.", tone="success")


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
    character = _named(context, words)
    name = character.sheet.name
    if not context.request.confirmed:
        exactly = f"{name} {person(character.player)}"
        return ask_first(context, f"Delete **{typed(name)}** for good?", "Delete", exactly)
    characters.delete(context.db, character)
    _log(context, character, "deleted")
    heir = _choose_another(context, character)
    return say(
        CALLER,
        lines(
            f"**{typed(name)}** is deleted.",
            f"▶️ **{typed(heir.sheet.name)}** is now active." if heir else "",
        ),
    )
