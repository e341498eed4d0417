"""/log and /luck."""

from contextlib import closing
from functools import partial

from bot.cogs.log import view as render
from bot.core.context import Context
from bot.core.reply import CALLER, File, Message, Reply, page_buttons, say
from bot.core.request import Request
from bot.storage import log
from bot.storage.database import Database
from rules.game.luck import luck_of
from rules.text.spreadsheet import csv_text

PART_BYTES = 8 * 1024 * 1024
_PAGE = 15
_BATCH = 2_000
_LUCK_ENTRIES = 2_000


def _view(context: Context) -> log.View:
    return log.View(context.game, context.person.id, context.is_gm)


def show(context: Context, request: Request) -> Reply:
    """Show a page of what the caller may see."""
    page = int(request.words or 0)
    entries = log.latest(context.db, _view(context), _PAGE + 1, page * _PAGE)
    text = render.page(entries[:_PAGE]) if entries else "🧾 Nothing has been rolled yet."
    buttons = page_buttons("log page", "", page, len(entries) > _PAGE)
    return Reply((Message(CALLER, text, buttons=buttons, replaces=bool(request.words)),))


def export(context: Context, request: Request) -> Reply:
    """Give all that the caller may see, as CSV."""
    return Reply(later=partial(export_part, context.database_url, (_view(context),)))


def export_part(url: str, views: tuple[log.View, ...], after: int = 0, part: int = 1) -> Reply:
    """Write as many rows as fit in one upload, and leave the rest for a further job."""
    content = bytearray(csv_text([render.HEADINGS]).encode("utf-8-sig"))
    with closing(Database(url)) as database, database.reading() as db:
        while views and len(content) < PART_BYTES:
            rows = log.following(db, views[0], after, _BATCH)
            for number, entry in rows:
                content += render.csv_row(entry).encode()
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


def luck(context: Context, request: Request) -> Reply:
    """Compare the caller's public d20s with a fair die."""
    faces = log.public_d20s(context.db, context.game_if_any, context.person.id, _LUCK_ENTRIES)
    if not faces:
        return say(CALLER, "🍀 You have rolled no d20 in public here yet.")
    run = luck_of(faces)
    return Reply((Message(CALLER, render.luck(run)),), {"rolls": run.rolls, "mean": run.mean})
