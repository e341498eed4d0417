"""/log and /luck."""

from contextlib import closing
from functools import partial

from bot.cogs.log import view
from bot.core.access import ANYONE, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import typed
from bot.core.paging import page_of
from bot.core.reply import CALLER, File, Message, Reply, say
from bot.core.topics import RECORDS
from bot.storage import log
from bot.storage.database import Database
from rules.game.luck import luck_of
from rules.text.spreadsheet import csv_text
from rules.text.tidying import tidy

group("log", "This game's rolls")

PART_BYTES = 8 * 1024 * 1024
_PAGE = 15
_LONGEST_NAME = 40  # so that it fits in a button
_BATCH = 2_000
_LUCK_ENTRIES = 2_000


def _view(context: Context) -> log.View:
    return log.View(context.game, context.person.id, context.is_gm)


@command(
    "log show", "See the latest rolls", RECORDS, who=IN_A_GAME, takes="A name, for only theirs"
)
def show(context: Context, words: str = "") -> Reply:
    return _page(context, 0, tidy(words)[:_LONGEST_NAME], replaces=False)


@button("log page", who=IN_A_GAME)
def turn_page(context: Context, number: int, name: str = "") -> Reply:
    return _page(context, number, name, replaces=True)


def _page(context: Context, number: int, name: str, replaces: bool) -> Reply:
    fetch = partial(log.latest, context.db, _view(context), name)
    page = page_of(fetch, number, _PAGE, lambda label, to: turn_page.button(label, to, name))
    nothing = f"🧾 Nothing lately by {typed(name)}." if name else "🧾 Nothing has been rolled yet."
    return say(
        CALLER, view.page(page.items) if page.items else nothing, *page.turns, replaces=replaces
    )


@command("log export", "Get the log as a spreadsheet", RECORDS, who=IN_A_GAME)
def export(context: Context) -> Reply:
    return Reply(later=partial(export_part, context.database.url, (_view(context),)))


def export_part(url: str, views: tuple[log.View, ...], after: int = 0, part: int = 1) -> Reply:
    """Write as many rows as fit in one upload, and leave the rest for a further job."""
    content = bytearray(csv_text([view.HEADINGS]).encode("utf-8-sig"))
    with closing(Database(url)) as database, database.reading() as db:
        while views and len(content) < PART_BYTES:
            rows = log.following(db, views[0], after, _BATCH)
            for number, entry in rows:
                content += view.csv_row(entry).encode()
                after = number
                if len(content) >= PART_BYTES:
                    break
            if not rows:
                views, after = views[1:], 0
    whole = part == 1 and not views
    file = File("log.csv" if whole else f"log-{part}.csv", bytes(content))
    text = "🧾 The log." if whole else f"🧾 The log, part {part}{'' if views else ', the last'}."
    later = partial(export_part, url, views, after, part + 1) if views else None
    return Reply((Message(CALLER, text, files=(file,)),), later=later)


@command("luck", "Compare your d20s with a fair die", RECORDS, who=ANYONE)
def luck(context: Context) -> Reply:
    faces = log.public_d20s(context.db, context.game_if_any, context.person.id, _LUCK_ENTRIES)
    if not faces:
        return say(CALLER, "🍀 You have rolled no d20 in public here yet.")
    run = luck_of(faces)
    return Reply((Message(CALLER, view.luck(run)),), {"rolls": run.rolls, "mean": run.mean})
