"""Random tables without YAML: imported from a file, pasted, or changed a row at a time."""

import zlib
from dataclasses import replace

from bot.cogs.house import table_drafts, view
from bot.cogs.house.drafts import Editor
from bot.cogs.house.revising import on_the_files, revise
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, Field, Form, Menu, Reply, say
from bot.core.topics import SERVER
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import clipped, did_you_mean
from rules.text.tidying import tidy

_LONGEST_PASTE = 4_000  # as Discord allows
_LONGEST_KEY = 40


def _named(context: Context, typed: str) -> str:
    found = matching(typed, context.rules.tables, name_key)
    if len(found) != 1:
        offers = (Offer(it, it, quiet=True) for it in found[:10])
        hint = "" if found else did_you_mean(typed, context.rules.tables)
        raise Refusal(f"“{clipped(typed, 40)}” names no one table. {hint}".strip(), *offers)
    return found[0]


def _key(name: str) -> str:
    """Return what stands for a table in a button's id, which a long name could overflow."""
    return name if len(name) <= _LONGEST_KEY else f"{name[:20]}#{zlib.crc32(name.encode()):x}"


def _keyed(context: Context, key: str) -> str:
    return next((it for it in context.rules.tables if _key(it) == key), "") or _named(context, key)


@command(
    "rules table",
    "See, paste or add to random tables",
    SERVER,
    who=GM,
    takes="A table's name. To add a row: crypt: a lost pilgrim",
    complete=lambda context, _: context.rules.tables,
)
def table(context: Context, words: str = "") -> Reply:
    name, _, row = (part.strip() for part in tidy(words).partition(":"))
    if row:
        return _add_row(context, _named(context, name), row)
    if name:
        return _shown(context, _named(context, name))
    names = list(context.rules.tables)[: limits.CHOICES]
    options = tuple(open_table.button(it, _key(it)) for it in names)
    menu = [Menu("Open a table", options)] if options else []
    return say(CALLER, view.tables(context.rules), paste.button("Paste a table", ""), *menu)


@button("table open", who=GM)
def open_table(context: Context, key: str) -> Reply:
    return _shown(context, _keyed(context, key))


def _rows(editor: Editor, name: str) -> str:
    return view.table(name, editor.rules())


def _shown(context: Context, name: str) -> Reply:
    key = _key(name)
    buttons = (ask_row.button("Add a row", key), wander.button("Use for wandering monsters", key))
    return say(CALLER, on_the_files(context, _rows, name), *buttons, tone="secret")


@button("table wander", who=GM)
def wander(context: Context, key: str) -> Reply:
    return revise(context, on_the_files(context, table_drafts.wandering, _keyed(context, key)))


@button("table row", who=GM, opens_form=True)
def ask_row(context: Context, key: str) -> Reply:
    field = Field("The entry, or with its totals: 12: a bat", "", limits.LINE_LENGTH)
    return Reply(form=Form("Add a row", row_typed.button("Add", key), (field,)))


@button("table row typed", who=GM)
def row_typed(context: Context, key: str) -> Reply:
    return _add_row(context, _keyed(context, key), tidy(context.request.answers[0]))


def _add_row(context: Context, name: str, row: str) -> Reply:
    return revise(context, on_the_files(context, table_drafts.row_added, name, row))


@button("table paste", who=GM, opens_form=True, style="primary")
def paste(context: Context, _: str) -> Reply:
    fields = (
        Field("Its name, if it has no heading", "", limits.NAME_LENGTH),
        Field("The table, one row to a line", "", _LONGEST_PASTE),
    )
    return Reply(form=Form("Paste a table", pasted.button("Add", ""), fields))


@button("table pasted", who=GM)
def pasted(context: Context, _: str) -> Reply:
    """Import the pasted text as a file, so that any question about it can be answered."""
    name, text = context.request.answers
    context.request = replace(context.request, upload=text)
    return run_as_typed(context, "rules import", f"{tidy(name).replace('/', ' ')}.md")
