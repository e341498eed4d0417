"""/party and /hp."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.cogs.dungeon import view as clock_view
from bot.cogs.fights import harm
from bot.cogs.party import view
from bot.cogs.secrets.publishing import Account, Roll, publish
from bot.core import wording
from bot.core.access import IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import dotted, lines, typed
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage import games
from bot.storage.records import Character, Entry
from rules.dice.roller import Roller
from rules.game.amending import with_hp_changed
from rules.game.attacks import Wound, hurt_character
from rules.game.sheet import Sheet
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed
from rules.words.hp_line import HpLine, read_hp


@command("party", "See the party, its lights and the turn", CHARACTERS, who=IN_A_GAME)
def party(context: Context) -> Reply:
    members, clock = actors.party(context), games.clock(context.db, context.game)
    time = clock_view.card(clock, context.rules) if clock.running or clock.lights else ""
    message = Message(TABLE, lines(view.party(members, context.rules), time and f"\n{time}"))
    return Reply((message,), {"party": [it.sheet.name for it in members]})


@command(
    "hp",
    "Change or see hit points",
    CHARACTERS,
    who=IN_A_GAME,
    takes="Whose, if not yours, and by how much: -3, or Wat +1d6",
    examples=["-3", "+1d6"],
    complete=actors.names_like,
)
def hit_points(context: Context, words: str = "") -> Reply:
    if reply := harm.if_meant(context, words):
        return reply
    known = [it.sheet.name for it in actors.party(context)]
    line = read_hp(words, context.rules, actors.usable_names(context), known)
    found = actors.several(context, line.who, retainers_too=False) or [actors.chosen(context, None)]
    if not line.figures:
        _check_all_have_some(found)
    if not (line.amount or line.figures):
        shown = lines(*(wording.hp_change(it.sheet, it.sheet) for it in found))
        return replace(say(CALLER, shown), result=_result([it.sheet for it in found]))

    rolled = Roller(context.dice).roll(line.amount) if line.amount else None
    amount = max(rolled.total, 0) if rolled else 0
    outcomes = [_changed(context, it.sheet, line, amount) for it in found]
    sheets = [sheet for sheet, _ in outcomes]
    store_sheets(context, zip(found, sheets, strict=True))
    changes = (
        dotted(wording.hp_change(old.sheet, sheet), wording.wound(wound, context.rules))
        for old, (sheet, wound) in zip(found, outcomes, strict=True)
    )
    label = " · ".join(filter(None, (line.amount and line.amount.note, line.shared.label)))
    unhidden = ["Your sheet would show it, so this is private and not blind."]
    is_blind = line.shared.secrecy == "blind" and not context.is_gm
    text = lines(*changes, wording.label(label), wording.notes(unhidden if is_blind else []))
    # A GM's character may be a secret.
    is_private = line.shared.secrecy or any(it.is_npc or it.player in context.gms for it in found)
    if not (line.amount and context.has_rolled):
        return replace(say(CALLER if is_private else TABLE, text), result=_result(sheets))

    dice, names = line.amount.text, listed(it.name for it in sheets)
    entry = Entry(found[0].player, names, "hp", "", label=label, dice=dice, total=str(amount))
    saves = (
        Entry(
            old.player,
            old.sheet.name,
            "save",
            "",
            subject="wound",
            dice="1d20",
            total=str(it.face),
            success=it.stands,
        )
        for old, (_, it) in zip(found, outcomes, strict=True)
        if it and it.face
    )
    if line.amount.terms:
        account = Account(
            typed(names), lines(text, view.dice(line.sign, amount, dice)), (entry, *saves)
        )
    else:
        account = Account(typed(names), text, tuple(saves))
    roll = Roll(tuple(map(Actor.playing, found)), account, "private" if is_private else None)
    return Reply(publish(context, roll).messages, _result(sheets))


def _check_all_have_some(found: list[Character]) -> None:
    for character in found:
        if character.sheet.hp is None:
            name = character.sheet.name
            raise Refusal(f"{name} has no hit points yet. Give them first.", Offer(f"{name} = …"))


def _changed(
    context: Context, sheet: Sheet, line: HpLine, amount: int
) -> tuple[Sheet, Wound | None]:
    if not line.figures and line.sign < 0 and amount:
        return hurt_character(sheet, amount, context.rules, context.dice)
    if not line.figures:
        return with_hp_changed(sheet, line.sign * amount), None
    now, full = line.figures
    if not full and sheet.max_hp and now > sheet.max_hp:
        raise Refusal(
            f"{sheet.name} has at most {sheet.max_hp} hit points.",
            Offer(f"{sheet.name} {now}/{now}", "Raise the maximum"),
            Offer(f"{sheet.name} ={sheet.max_hp}", f"Set to {sheet.max_hp}"),
        )
    return replace(sheet, hp=now, max_hp=max(full or sheet.max_hp or 1, now)), None


def _result(sheets: list[Sheet]) -> dict[str, object]:
    return {"hp": {it.name: it.hp for it in sheets}}
