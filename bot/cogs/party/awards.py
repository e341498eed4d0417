"""/award."""

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import code, dotted, lines, typed
from bot.core.reply import TABLE, Message, Reply
from bot.core.topics import FIGHTS
from rules.game.advancement import can_level_up, shares
from rules.game.amending import Amendment, amended
from rules.game.sheet import Sheet
from rules.text.errors import Refusal
from rules.words.award_line import read_award


@command(
    "award",
    "Share out gold or XP",
    FIGHTS,
    who=GM,
    takes="For example: 600 gp, or 300 xp, or 50 xp each for Hilda, Wat",
)
def award(context: Context, words: str) -> Reply:
    rules, party = context.rules, actors.party(context)
    names = actors.players_names(context)
    line = read_award(words, rules, names, [it.sheet.name for it in party])
    sharing = actors.several(context, line.who) or party
    if not sharing:
        raise Refusal("Nobody in the party can take a share.")
    sheets = [it.sheet for it in sharing]
    golds, xps = (
        [it] * len(sheets) if line.is_for_each else shares(it, sheets, rules)
        for it in (line.gold, line.xp)
    )

    rows, richer = [], []
    xp_for_gold = rules.combat.xp_for_gold if line.gold_is_xp else 0
    for character, gold, xp in zip(sharing, golds, xps, strict=True):
        gains = {"gold": gold, "xp": xp + gold * xp_for_gold}
        changes = {name: it for name, it in gains.items() if it}
        sheet = amended(character.sheet, Amendment(changes=changes), rules)
        richer.append((character, sheet))
        rows.append(_row(sheet, gains["gold"], gains["xp"], can_level_up(sheet, rules)))
    store_sheets(context, richer)
    spare = 0 if line.is_for_each else line.gold - sum(golds)
    heading = dotted(f"{line.gold:,} gp" if line.gold else "", f"{line.xp:,} XP" if line.xp else "")
    text = lines(
        f"💰 **{heading}**" + (" each" if line.is_for_each else ""),
        wording.label(line.label),
        *rows,
        f"{spare} gp is left over." if spare else "",
    )
    result = {it.name: gold + xp for it, gold, xp in zip(sheets, golds, xps, strict=True)}
    return Reply((Message(TABLE, text, "success"),), {"shares": result})


def _row(sheet: Sheet, gold: int, xp: int, can_level: bool) -> str:
    return dotted(
        f"**{typed(sheet.name)}**",
        f"{gold:,} gp" if gold else "",
        f"{xp:,} XP, now {sheet.xp:,}" if xp else "",
        f"⭐ can {code('/char levelup')}" if can_level else "",
    )
