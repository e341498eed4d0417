"""/char, but for import and export."""

import re
from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.characters import view as render
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core.context import Context
from bot.core.markup import code, dotted, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Message, Reply, page_buttons, say
from bot.core.request import Request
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
    changed = render.changes(old.sheet if old else Sheet(new.sheet.name), new.sheet)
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


def new(context: Context, request: Request) -> Reply:
    """Make a character from one line."""
    name, line = read_sheet_line(request.words, context.rules)
    if context.game and not name:
        raise Refusal(
            "Start with the character's name, then a comma.",
            Offer(f"Sneaky Pete, {line.text or 'thief 4, dex 12'}"),
        )
    made, note = _make(context, name, line, Sheet(""))
    return say(CALLER, lines(render.whole(made.sheet, context.rules), note and f"\n{note}"))


def roll(context: Context, request: Request) -> Reply:
    """Make a character with 3d6 in order, in public."""
    name, line = read_sheet_line(request.words, context.rules)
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
    head = dotted(f"🎲 **{typed(name)}**", typed(render.description(made.sheet)), "3d6 in order")
    account = Account(typed(name), lines(head, *rows), (entry,))
    # A GM's character may be a secret.
    if made.is_npc:
        gm_part = GmPart(needs_settling=False)
        roll = Roll((), lambda _: account, "gm only", gm_part=gm_part)
    else:
        roll = Roll((), lambda _: account)
    messages = (*publish(context, roll).messages, *([Message(CALLER, note)] if note else []))
    return Reply(messages, {"scores": scores})


def set_(context: Context, request: Request) -> Reply:
    """Change a sheet. A GM can also hand it to the player that the line mentions."""
    words, new_name = tidy(request.words), None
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
        f"✏️ **{typed(sheet.name)}**: {dotted(typed(render.changes(old.sheet, sheet)), handed)}",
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


def show(context: Context, request: Request) -> Reply:
    """Show a sheet."""
    return say(CALLER, render.whole(_named(context, request.words).sheet, context.rules))


def list_(context: Context, request: Request) -> Reply:
    """List a page of the caller's characters or, for a GM, of everyone's."""
    page = int(request.words or 0)
    found = characters.listing(
        context.db, context.game, actors.whose(context), _PAGE + 1, page * _PAGE
    )
    rows = (
        dotted(
            f"{'▶️' if it.active else '▫️'} **{typed(it.sheet.name)}**"
            + (" (active)" if it.active else ""),
            typed(render.description(it.sheet)),
            person(it.player) if context.is_gm else "",
        )
        for it in found[:_PAGE]
    )
    text = lines(*rows) or typed(f"No characters yet. {actors.HOW_TO_MAKE_ONE}")
    buttons = page_buttons("char page", "", page, len(found) > _PAGE)
    return Reply((Message(CALLER, text, buttons=buttons, replaces=bool(request.words)),))


def use(context: Context, request: Request) -> Reply:
    """Switch the caller's active character."""
    character = actors.chosen(context, unquoted(request.words), context.person.id)
    if not context.is_gm:  # a former GM who chooses an NPC means to play it
        characters.save(context.db, context.game, replace(character, is_npc=False))
    characters.activate(context.db, context.game, character)
    return say(CALLER, f"▶️ You are playing **{typed(character.sheet.name)}**.")


def level_up(context: Context, request: Request) -> Reply:
    """Add a level."""
    old = _named(context, request.words)
    if old.sheet.level is None:
        raise Refusal(f"{old.sheet.name} has no level yet. Give one with /char set level 1.")
    level = limits.within(old.sheet.level + 1, limits.LEVEL, "A level")
    store(context, old, replace(old, sheet=replace(old.sheet, level=level)))
    to = CALLER if old.is_npc or old.player in context.gms else TABLE
    return say(to, f"⭐ **{typed(old.sheet.name)}** is now level **{level}**.", tone="success")


def delete(context: Context, request: Request) -> Reply:
    """Delete a character."""
    character = _named(context, request.words)
    name = character.sheet.name
    if not request.confirmed:
        exactly = f"{name} {person(character.player)}"
        return ask_first(context, request, f"Delete **{typed(name)}** for good?", "Delete", exactly)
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
