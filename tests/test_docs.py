"""The examples in /help and in the docs are run."""

import re

import pytest

from bot.core.declarations import COMMANDS
from bot.core.topics import TOPICS
from tests.support import evening
from tests.support.table import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_example_in_help_works(table):
    # What an example names is made by an earlier one, and deleted last.
    table("/char new Joe", by="joe")
    order = {"new": 0, "add": 0, "save": 0, "delete": 2, "remove": 2}
    for name, command in sorted(COMMANDS.items(), key=lambda it: order.get(it[0].split()[-1], 1)):
        page = table(f"/help {name}").text
        for words in command.examples:
            assert f"/{name} {words}".strip() in page
            assert table(f"/{name} {words}").messages
    for topic in TOPICS:
        table("/help")
        assert topic.tip in table(f"/press {topic.name}").text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_and_link_on_a_page_works(table, page):
    text = page.read_text("utf-8")
    for kind, block in re.findall(r"```(slash|yaml|csv)\n(.*?)```", text, re.DOTALL):
        if kind == "slash":
            for line in block.splitlines():
                command, _, remark = line.partition("  ")
                result = table(command).result
                for target in re.findall(r"target (\d+)", remark):
                    assert result["target"] == int(target), line
        else:
            table(f"/{'rules' if kind == 'yaml' else 'char'} import {table.file(block)}")
    known = {"as", "press", *(name.split()[0] for name in COMMANDS)}
    assert set(re.findall(r"`/([a-z]+)[ `]", text)) <= known
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists()


def test_every_spelling_in_the_dice_table_rolls(table):
    section = (
        (ROOT / "docs" / "players.md")
        .read_text("utf-8")
        .partition("## Dice")[2]
        .partition("\n## ")[0]
    )
    spellings = [
        it
        for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
        for it in re.findall("`(.*?)`", cell)
    ]
    assert len(spellings) > 25
    for spelling in spellings:
        assert table(f"/roll {spelling}").result["totals"]


def test_the_walk_through_is_what_play_prints(database, tmp_path):
    seed, transcript, script = evening.from_the_guide()
    assert (
        evening.written_out(script, list(evening.played(database, tmp_path, seed, script)))
        == transcript
    )
