"""/table."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.dungeon import view
from bot.cogs.dungeon.time import FIGHT_THEM
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core import wording
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import dotted, lines, typed
from bot.core.reply import Reply
from bot.core.topics import DUNGEON
from bot.storage.records import Entry
from rules.game.random_tables import Drawer
from rules.game.table_entries import as_fought, as_seen, has_stat_line, without_rolled_dice
from rules.text.phrasing import signed
from rules.words.table_line import read_table_line


def usable(context: Context) -> list[str]:
    """List the tables that the caller may roll on, or even know of."""
    return [name for name, table in context.rules.tables.items() if table.public or context.is_gm]


@command(
    "table",
    "Roll on a random table",
    DUNGEON,
    who=ANYONE,
    takes="Its name, and any modifier: reaction +1",
    examples=["reaction +1", "surprise"],
    complete=lambda context, _: usable(context),
)
def table(context: Context, words: str) -> Reply:
    line = read_table_line(words, context.rules, usable(context), actors.usable_names(context))
    name, modifier, label, secrecy = line.name, line.modifier, line.label, line.shared.secrecy
    drawer = Drawer(context.rules.tables, context.dice)
    drawn = drawer.draw(name, modifier)
    actor, total = actors.roller(context, line.shared), drawn.roll + modifier
    entry = Entry(
        actor.player,
        actor.name,
        "table",
        drawn.text,
        subject=name,
        label=label,
        dice=drawn.dice,
        total=str(total),
    )
    sum_ = f" ({drawn.roll} {signed(modifier)})" if modifier else ""
    dice = dotted(typed(name.capitalize()), f"🎲 **{total}**{sum_} on {typed(drawn.dice)}")
    dice = lines(dice, view.DRAWS_SPENT if drawer.is_spent else "")
    answer = f"📜 **{typed(drawn.text)}**"

    if not context.rules.tables[name].public or (secrecy and context.is_gm):
        account = Account("From the GM", answer, (entry,))
        asks_for_public = line.shared.is_public or "public" in label.lower()
        remarks = ["This table is private: Reveal tells the players."] if asks_for_public else []
        aside = lines(dice, wording.label(label), wording.notes(remarks))
        gm_part = GmPart(asides=(aside,), finding=answer)
        if has_stat_line(without_rolled_dice(drawn.text)):
            gm_part = _as_an_encounter(gm_part, drawn.text)
        roll = Roll((), account, "gm only", gm_part=gm_part)
    else:
        text = lines(answer, wording.label(label), dice)
        blind_text = lines(f"🙈 **Rolled blind** · {typed(name)}", wording.label(label))
        roll = Roll((actor,), Account(typed(name), text, (entry,), blind_text), secrecy)
    return Reply(publish(context, roll).messages, {"total": total, "text": drawn.text})


def _as_an_encounter(part: GmPart, entry: str) -> GmPart:
    """Keep a monster's figures out of what Reveal says, and offer to fight it."""
    return replace(
        part,
        finding=f"📜 **{typed(as_seen(entry) or 'Something comes')}**",
        buttons=(("Fight", FIGHT_THEM, "0"),),
        things=(as_fought(entry),),
    )
