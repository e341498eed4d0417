"""Random tables without YAML: imported from a file, pasted, or changed a row at a time."""

from dataclasses import replace

from bot.cogs.house import revising, view
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, Field, Form, Menu, Reply, say
from bot.core.topics import SERVER
from rules.game.random_tables import with_row
from rules.house.document import Plain
from rules.house.editing import with_entries, with_setting
from rules.house.secrecy import only_for_gms
from rules.house.table_files import TableFile
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import clipped, did_you_mean, listed
from rules.text.tidying import fold, tidy

_LONGEST_PASTE = 4_000  # as Discord allows


def _with_tables(context: Context, tables: dict[str, Plain]) -> str:
    """Give the game's file with some tables written into it. One that was public stays so."""
    known = {fold(name): table for name, table in context.rules.tables.items()}
    written: dict[str, Plain] = {}
    for name, table in tables.items():
        assert isinstance(table, dict)
        is_public = fold(name) in known and known[fold(name)].public
        written[name] = {"public": "true", **table} if is_public else table
    return with_entries(revising.stored_text(context), ("tables",), written)


def checked(context: Context, file: TableFile) -> TableFile:
    """Find a file's faults outside the transaction."""
    if not revising.may_write_secrets(context):
        raise only_for_gms(("tables",))
    with revising.without_line_numbers():
        revising.parsed(context, _with_tables(context, file.tables))
    return file


def add(context: Context, file: TableFile) -> Reply:
    text, known = (
        _with_tables(context, checked(context, file).tables),
        map(fold, context.rules.tables),
    )
    taken = set(known).intersection(map(fold, file.tables))
    questions = [f"This replaces {listed(sorted(taken), most=10)}."] if taken else []
    reply = revising.revise(context, "Tables added", text, *questions)
    if not file.left_out:
        return reply
    left_out = listed((f"“{clipped(it, 50)}”" for it in file.left_out), most=5)
    first, *others = reply.messages
    noted = lines(first.text, wording.notes([f"Left out, as no part of a table: {left_out}."]))
    return replace(reply, messages=(replace(first, text=noted), *others))


def _named(context: Context, typed: str) -> str:
    found = matching(typed, context.rules.tables, name_key)
    if len(found) != 1:
        offers = (Offer(it, it, quiet=True) for it in found[:10])
        hint = "" if found else did_you_mean(typed, context.rules.tables)
        raise Refusal(f"“{clipped(typed, 40)}” names no one table. {hint}".strip(), *offers)
    return found[0]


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
    menu = [Menu("Open a table", tuple(open_table.button(it, it) for it in names))] if names else []
    return say(CALLER, view.tables(context.rules), paste.button("Paste a table", ""), *menu)


@button("table open", who=GM)
def open_table(context: Context, name: str) -> Reply:
    return _shown(context, _named(context, name))


def _shown(context: Context, name: str) -> Reply:
    buttons = (ask_row.button("Add a row", name), wander.button("Use for wandering monsters", name))
    return say(CALLER, view.table(name, context.rules), *buttons, tone="secret")


@button("table wander", who=GM)
def wander(context: Context, name: str) -> Reply:
    path, name = ("clock", "wandering_table"), _named(context, name)
    text = with_setting(revising.stored_text(context), path, name, {})
    return revising.revise(context, "House rule set", text)


@button("table row", who=GM, opens_form=True)
def ask_row(context: Context, name: str) -> Reply:
    field = Field("The entry, or its totals and the entry: 12: a bat", "", limits.LINE_LENGTH)
    return Reply(form=Form("Add a row", row_typed.button("Add", name), (field,)))


@button("table row typed", who=GM)
def row_typed(context: Context, name: str) -> Reply:
    return _add_row(context, _named(context, name), tidy(context.request.answers[0]))


def _add_row(context: Context, name: str, row: str) -> Reply:
    dice, entries = with_row(context.rules.tables[name], row)
    text = _with_tables(context, {name: {"dice": dice, "entries": dict(entries)}})
    with revising.without_line_numbers():
        return revising.revise(context, "Row added", text)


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
