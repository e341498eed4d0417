"""/hp, for characters."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.characters.hp_line import SIGNED_AMOUNT, Change, Figures, HpChange
from bot.cogs.characters.storing import store_sheets
from bot.cogs.characters.view import would_change_hp
from bot.cogs.fights import harm
from bot.cogs.party import view
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, Roll
from bot.core import wording
from bot.core.access import IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import dotted, lines, typed
from bot.core.reply import CALLER, TABLE, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage.records import Character, Entry
from rules.dice.roller import Roller
from rules.game.amending import with_hp_changed
from rules.game.attacks import Wound, hurt_character
from rules.game.sheet import Sheet
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed
from rules.words.grammar import grammar
from rules.words.kinds import Together
from rules.words.scene import Characters, NameList
from rules.words.slots import slot


@grammar("label")
class HpLine(HpChange):
    who: NameList | None = slot(Characters(), after=("", "to", "from", "on", "for", "off", "as"))
    each: tuple[tuple[NameList, str], ...] = slot(Together(Characters(), SIGNED_AMOUNT), many=True)

    def _as_a_change_of_score(self) -> list[Offer]:
        (who, change), *others = self.changes()
        is_one = not others and not (who and (who.is_everyone or len(who.names + who.people) > 1))
        if not (is_one and change.sign and change.amount and not change.amount.terms):
            return []
        name = f"{Characters().write(who)}, " if who else ""
        line = f"{name}{self.attribute} {'+' if change.sign > 0 else '-'}{change.amount.text}"
        return [Offer(line, f"Change {str(self.attribute).upper()}", "char set", quiet=True)]


def _changes(context: Context, line: HpLine) -> list[tuple[list[Character], Change]]:
    found = []
    for who, change in line.changes():
        named = actors.several(context, who, retainers_too=False) or [actors.chosen(context, None)]
        blank = [it.sheet.name for it in named if it.sheet.hp is None]
        if (
            len(blank) == len(named)
            and change.amount
            and not change.sign
            and not change.amount.terms
        ):
            change = Change(figures=Figures(int(line.amount or 0)))  # none can be lost or healed
        if blank and not change.figures:
            raise Refusal(
                f"{blank[0]} has no hit points yet. Give them first.", Offer(f"{blank[0]} = …")
            )
        found.append((named, change))
    return found


def _preview(context: Context, line: HpLine) -> str:
    changes = _changes(context, line)
    return "; ".join(
        would_change_hp([it.sheet.name for it in named], change) for named, change in changes
    )


@command(
    "hp",
    "Change or see hit points",
    CHARACTERS,
    who=IN_A_GAME,
    takes="Whose, if not yours, and by how much: -3, or Wat +1d6",
    examples=["", "-3", "+1d6"],
    preview=_preview,
    also=[harm.of_monsters],
)
def hit_points(context: Context, line: HpLine) -> Reply:
    changes = _changes(context, line)
    if line.attribute or not changes[0][1].figures:
        line.ask_about_doubts()
    if line.is_dead:
        zero = replace(line, is_dead=False, figures=changes[0][1].figures)
        raise Refusal(
            "That is no amount. A character's death is /char set dead.",
            Offer(zero.plain(), "Set to 0"),
        )
    everyone = [it for named, _ in changes for it in named]
    if changes[0][1] == Change():
        shown = lines(*(wording.hp_change(it.sheet, it.sheet) for it in everyone))
        return replace(say(CALLER, shown), result=_result([it.sheet for it in everyone]))

    sheets, entries, rows = {it.id: it.sheet for it in everyone}, list[Entry](), list[str]()
    for named, change in changes:
        rows += _apply(context, named, change, sheets, entries)
    everyone = list({it.id: it for it in everyone}.values())
    store_sheets(context, ((it, sheets[it.id]) for it in everyone))
    is_blind = line.secrecy == "blind" and not context.is_gm
    text = lines(*rows, wording.label(line.label), view.NOT_BLIND if is_blind else "")
    # A GM's character may be a secret.
    is_private = line.secrecy or any(it.is_npc or it.player in context.gms for it in everyone)
    result = _result(list(sheets.values()))
    if not entries:
        return replace(say(CALLER if is_private else TABLE, text), result=result)
    title = typed(listed(it.name for it in sheets.values()))
    account = Account(title, text, tuple(replace(it, label=line.label) for it in entries))
    roll = Roll(tuple(map(Actor.playing, everyone)), account, "private" if is_private else None)
    return Reply(publish(context, roll).messages, result)


def _apply(
    context: Context,
    named: list[Character],
    change: Change,
    sheets: dict[str, Sheet],
    entries: list[Entry],
) -> list[str]:
    """Make one change to some sheets, and add its dice to the entries. Return the words for it."""
    amount = max(Roller(context.dice).roll(change.amount).total, 0) if change.amount else 0
    rows = []
    for character in named:
        old = sheets[character.id]
        sheets[character.id], wound = _changed(context, old, change, amount)
        rows.append(
            dotted(
                wording.hp_change(old, sheets[character.id]), wording.wound(wound, context.rules)
            )
        )
        if wound and wound.face:
            save = Entry(character.player, old.name, "save", "", subject="wound", dice="1d20")
            entries.append(replace(save, total=str(wound.face), success=wound.stands))
    if change.amount and change.amount.terms:
        names, dice = listed(it.sheet.name for it in named), change.amount.text
        entries.append(Entry(named[0].player, names, "hp", "", dice=dice, total=str(amount)))
        rows.append(view.dice(change.sign, amount, dice))
    return rows


def _changed(
    context: Context, sheet: Sheet, change: Change, amount: int
) -> tuple[Sheet, Wound | None]:
    if not change.figures and change.sign < 0 and amount:
        return hurt_character(sheet, amount, context.rules, context.dice)
    if not change.figures:
        return with_hp_changed(sheet, change.sign * amount), None
    now, full = change.figures
    if not full and sheet.max_hp and now > sheet.max_hp:
        raise Refusal(
            f"{sheet.name} has at most {sheet.max_hp} hit points.",
            Offer(f"{sheet.name} {now}/{now}", "Raise the maximum"),
            Offer(f"{sheet.name} ={sheet.max_hp}", f"Set to {sheet.max_hp}"),
        )
    return replace(sheet, hp=now, max_hp=max(full or sheet.max_hp or 1, now)), None


def _result(sheets: list[Sheet]) -> dict[str, object]:
    return {"hp": {it.name: it.hp for it in sheets}}
