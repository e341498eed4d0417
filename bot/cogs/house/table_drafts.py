"""Drafting a change to a game's random tables."""

from bot.cogs.house.drafts import Draft, Editor, without_line_numbers
from rules.game.random_tables import with_row
from rules.house.document import Plain
from rules.house.editing import with_entries, with_setting
from rules.house.problems import Path
from rules.house.secrecy import only_for_gms
from rules.house.table_files import read_tables
from rules.text.phrasing import clipped, listed
from rules.text.tidying import fold


def _with_tables(editor: Editor, tables: dict[str, Plain]) -> str:
    """Give the game's file with some tables written into it. One that was public stays so."""
    public = {fold(name) for name, it in editor.rules().tables.items() if it.public}
    written: dict[Path, Plain] = {}
    for name, table in tables.items():
        assert isinstance(table, dict)
        written["tables", name] = {"public": "true", **table} if fold(name) in public else table
    return with_entries(editor.files.own, written)


def added(editor: Editor, text: str, file_name: str) -> Draft:
    file = read_tables(text, file_name)
    if not editor.may_write_secrets():
        raise only_for_gms(("tables",))
    taken = set(map(fold, editor.rules().tables)).intersection(map(fold, file.tables))
    questions = [f"This replaces {listed(sorted(taken), most=10)}."] if taken else []
    with without_line_numbers():
        draft = editor.draft("Tables added", _with_tables(editor, file.tables), *questions)
    left_out = listed((f"“{clipped(it, 50)}”" for it in file.left_out), most=5)
    return draft._replace(
        notes=(f"Left out, as no part of a table: {left_out}.",) if left_out else ()
    )


def row_added(editor: Editor, name: str, row: str) -> Draft:
    dice, entries = with_row(editor.rules().tables[name], row)
    text = _with_tables(editor, {name: {"dice": dice, "entries": dict(entries)}})
    with without_line_numbers():
        return editor.draft("Row added", text)


def wandering(editor: Editor, name: str) -> Draft:
    text = with_setting(editor.files.own, ("clock", "wandering_table"), name, {})
    return editor.draft("House rule set", text)
