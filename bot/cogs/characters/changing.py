"""/char new, roll and set."""

from dataclasses import replace

from bot.cogs.characters import actors, sheet_card, view
from bot.cogs.characters.storing import store
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.core.access import IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import code, dotted, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, Message, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage import characters
from bot.storage.records import Character, Entry
from rules.game.advancement import starting_points
from rules.game.amending import amended
from rules.game.attacks import overriding_armor
from rules.game.sheet import Sheet, character_name, roll_scores, written
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.words.labels import with_more
from rules.words.secrecy_words import word_of_secrecy
from rules.words.sheet_grammar import NewSheet, RolledSheet, SheetChange


def _check_no_secret_is_noted(context: Context, line: NewSheet, player: str) -> None:
    """Ask a GM who writes "gm only" on a sheet that a player reads."""
    word = word_of_secrecy("; ".join(line.amendment.notes))
    if word and context.is_gm and player not in context.gms and not line.is_public:
        raise Refusal(
            f"Its player reads a sheet's notes, so “{word}” cannot hide this.",
            Offer(f"publicly, {line.text}", "Write it all the same", quiet=True),
        )


def _owner(context: Context, line: NewSheet) -> tuple[str, str]:
    if line.person in (None, context.person.id):
        return context.person.id, context.person.name
    if not context.is_gm:
        raise Refusal("Only the GM can give a character to someone else.")
    assert line.person
    return line.person, characters.players(context.db, context.game).get(line.person, "")


def _make(context: Context, name: str, line: NewSheet, sheet: Sheet) -> tuple[Character, str]:
    """Store a new character. Give it, and any remarks on how its line was read."""
    _check_no_secret_is_noted(context, line, _owner(context, line)[0])
    sheet = amended(replace(sheet, name=character_name(name)), line.amendment, context.rules)
    made = store(context, None, Character(context.new_id(), *_owner(context, line), False, sheet))
    is_spare = not (made.active or sheet.retainer) and made.player == context.person.id
    switch = f"The active character has not changed. To switch: {code(f'/char use {name}')}"
    return made, lines(view.remarks(line, None, sheet), switch if is_spare else "")


def _would_make(context: Context, line: NewSheet) -> str:
    blank = Sheet(line.name or "a character")
    sheet = amended(replace(blank, level=1), line.amendment, context.rules)
    return view.would_change(f"Make **{typed(blank.name)}**", blank, sheet, line.person)


@command(
    "char new",
    "Make a character",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A name, then what you know: Sneaky Pete, thief 4, dex 12, leather",
    examples=["Sneaky Pete, thief 4, str 9 dex 12 con 10 cha 13, leather, hp 11"],
    patterns=["Sneaky Pete, {sheet}, hp 5"],
    preview=_would_make,
)
def new(context: Context, line: NewSheet) -> Reply:
    words = line.text
    if not line.name:
        raise Refusal(
            "Start with the character's name, then a comma.",
            Offer(f'"{context.person.name}", {words}', "Use my own name", quiet=True),
            Offer(f"…, {words}"),
        )
    made, remarks = _make(context, line.name, line, Sheet("", level=1))
    return Reply((sheet_card.message(made, context.rules, remarks),))


def _would_roll(context: Context, line: RolledSheet) -> str:
    dice = typed(context.rules.attribute_dice)
    return dotted(_would_make(context, line), f"scores rolled on {dice}")


@command(
    "char roll",
    "Roll a new character, its scores in order",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A name, and a class if you like: Brother Odo, cleric",
    examples=["Brother Odo, cleric"],
    patterns=["Brother Odo"],
    preview=_would_roll,
)
def roll(context: Context, line: RolledSheet) -> Reply:
    if not set(context.rules.attributes).isdisjoint(line.amendment.values):
        as_typed = Offer(line.text, "Keep my scores", command="char new")
        raise Refusal("The scores are rolled here, so leave them out.", as_typed)
    name = (
        line.name
        or f"Adventurer {characters.count(context.db, context.game, context.person.id) + 1}"
    )
    throws = roll_scores(context.rules, context.dice)
    # Dice such as d20-5 could give a score that no sheet may have.
    lowest, highest = limits.ATTRIBUTE[0], limits.ATTRIBUTE[-1]
    scores = {name: min(max(it.total, lowest), highest) for name, it in throws.items()}
    blank = Sheet("", scores, level=1)
    gain = (
        None
        if "hp" in line.amendment.values
        else starting_points(
            amended(blank, line.amendment, context.rules), context.rules, context.dice
        )
    )
    points = gain.points if gain else None
    made, note = _make(context, name, line, replace(blank, hp=points, max_hp=points))
    totals = " ".join(map(str, scores.values()))
    dice = context.rules.attribute_dice
    summary, all_dice = f"{totals} on {dice} in order", f"{len(scores)}x {dice}"
    entry = Entry(made.player, name, "char roll", summary, dice=all_dice, total=totals)
    rows = (view.rolled_score(attribute, scores[attribute], it) for attribute, it in throws.items())
    head = dotted(
        f"🎲 **{typed(name)}**", typed(view.description(made.sheet)), typed(f"{dice} in order")
    )
    account = Account(
        typed(name),
        lines(head, *rows, view.gain(gain, made.sheet)),
        (entry,),
        "🙈 **Rolled blind**",
    )
    # A GM's character may be a secret.
    if made.is_npc:
        gm_part = GmPart(needs_settling=False)
        roll = Roll((), account, "gm only", gm_part=gm_part, others=(Actor.playing(made),))
    else:
        roll = Roll((Actor(context.person.name, made.player),), account, line.secrecy)
    messages = (*publish(context, roll).messages, *([Message(CALLER, note)] if note else []))
    return Reply(messages, {"scores": scores})


def _changed_by(context: Context, line: SheetChange) -> Character:
    # A mention hands a named character over. With no name, it only says whose sheet is meant.
    return actors.chosen(context, line.name, None if line.name else line.person)


def _would_set(context: Context, line: SheetChange) -> str:
    old = _changed_by(context, line)
    sheet, to = amended(old.sheet, line.amendment, context.rules), line.name and line.person
    return view.would_change(f"**{typed(old.sheet.name)}**", old.sheet, sheet, to)


@command(
    "char set",
    "Change a sheet",
    CHARACTERS,
    who=IN_A_GAME,
    takes="For example: dex 13, or Joe, plate, or str +2 [gauntlets], or name Bob",
    examples=["wis 11", "str +2 [gauntlets]"],
    patterns=["{attribute} 11", "{attribute} +2 [ring]"],
    preview=_would_set,
)
def set_(context: Context, line: SheetChange) -> Reply:
    old, words = _changed_by(context, line), line.text
    sheet = amended(old.sheet, line.amendment, context.rules)
    character_name(sheet.name)
    player, player_name = _owner(context, line) if line.person else (old.player, old.player_name)
    _check_no_secret_is_noted(context, line, player)
    _ask_about_a_typed_ac(context, line, old.sheet, sheet, words)
    if (sheet, player) == (old.sheet, old.player):
        return say(
            CALLER,
            f"**{typed(sheet.name)}** is already so. To change something: "
            f"{code('/char set dex 13')}",
        )
    # Beside other changes, the mention may only be part of their story: "paid 10 gp to @joe".
    has_changes = (
        line.amendment.values
        or line.amendment.changes
        or line.amendment.items
        or line.amendment.notes
    )
    if player != old.player and has_changes and not context.request.confirmed:
        question = (
            f"That also gives **{typed(old.sheet.name)}** to {person(player)}, who can then read "
            "the sheet. If that is not meant, leave out the mention."
        )
        return ask_first(context, question, "Hand over", words)
    store(context, old, replace(old, player=player, player_name=player_name, sheet=sheet))
    handed = f"now played by {person(player)}" if player != old.player else ""
    changed = dotted(typed(view.changes(old.sheet, sheet)), handed)
    remarks = view.remarks(line, old.sheet, sheet)
    if sheet.retainer and not old.sheet.retainer and player in context.gms:
        hand_over = code(f"/char set {sheet.name} @player")
        remarks = lines(remarks, f"Your characters join the party only with a player: {hand_over}")
    return say(CALLER, lines(f"✏️ **{typed(sheet.name)}**: {changed}", remarks))


def _ask_about_a_typed_ac(
    context: Context, line: NewSheet, old: Sheet, new: Sheet, words: str
) -> None:
    """Ask when a change of armour would do nothing, because a figure was typed in its place."""
    field = overriding_armor(old, new, context.rules)
    if not field or field.name in line.amendment.values or field.name in line.amendment.changes:
        return
    word, figure = field.spellings[0], written(old, field.name)
    from_armor = (
        [Offer(with_more(words, "no ac"), "Use the armour's", quiet=True)]
        if field.name == "ac"
        else []
    )
    raise Refusal(
        f"{old.name}'s {field.heading} is typed as {figure}, which that would not change.",
        *from_armor,
        Offer(with_more(words, f"{word} {figure}"), f"Keep {figure}", quiet=True),
        Offer(with_more(words, f"{word} …")),
    )
