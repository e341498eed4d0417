"""/undo."""

import pytest
from sqlalchemy import func, select

from bot.storage import journal
from bot.storage.schema import journal as journal_table
from tests.support.table import FACE, FAIL, PASS


def undo(table, by="gm"):
    table("/undo", by=by)
    return table("/press Undo", by=by)


def journal_size(table):
    with table.database.reading() as db:
        return db.scalar(select(func.count()).select_from(journal_table))


def test_twenty_hours_for_twenty_minutes(table):
    table.party()("/turn light torch")
    table("/pick cupboard 20 h as Pete", *PASS)
    assert table("/turn show").result == {"turn": 120}
    table("/check dex 12")
    table.restart()
    asked = table("/undo")
    assert asked.audiences == ["gm"] and "/pick cupboard 20 h" in asked.text
    assert "Taken back: ✅ Success" in table("/press Undo").to("table")
    assert "Torch: 6 turns left" in table("/turn show").text
    assert "cupboard" not in table("/lock list").text
    assert "⏳" not in table("/gm inbox").text


def test_the_log_keeps_the_entry_marked(table):
    table.party()("/pick chest careful", *PASS, by="pete")
    table("/check dex", by="joe")
    undo(table)
    rows = table("/log show", by="joe").text.splitlines()
    assert ["taken back" in row for row in rows[1:5:2]] == [False, True]


def test_a_ruling_is_taken_back_and_can_be_made_again(table):
    table.party()("/pick chest careful", *FAIL, FACE["X"], by="pete")
    table("/press Reveal")
    undo(table)
    assert "waiting for the GM" in table.refuses("/pick chest careful", by="pete").text
    table("/gm inbox")
    table("/press Edit +")
    table("/press Done")
    assert "stiff" in table("/lock list").text


def test_the_table_hears_only_of_what_it_saw(table):
    table("/lock add hidden vault")
    assert undo(table).audiences == ["gm"]
    table.party()("/check listen blind # zq", by="pete")
    assert undo(table).to("table") == "↩️ Taken back: 🙈 Sneaky Pete made a blind roll."


@pytest.mark.parametrize(
    "line, label",
    [("/call dex", "Close"), ("/turn next", "Next turn"), ("/init rats", "Next round"),
     ("/pick chest careful dex 3 rolled 30", "Reveal")],
)  # fmt: skip
def test_the_buttons_of_what_was_taken_back_say_so(table, line, label):
    table(line)
    undo(table)
    assert "taken back" in table.refuses(f"/press {label}").text


def test_a_calls_card_is_posted_again_as_it_was(table):
    table.party()("/call save poison")
    table("/press Roll", by="pete")
    table("/press Close")
    assert "closed a call" in undo(table).to("gm")
    assert "Still to roll: Joe and Sneaky Pete" in undo(table).to("table")
    assert table("/press Roll", by="pete").result["target"] == 14


def test_a_player_takes_back_only_their_own_newest_action(table):
    table.party()("/char set dex 3", by="pete")
    table("/char set dex 4", by="joe")
    table("/lock add zq")
    assert "zq" not in undo(table, "pete").text
    assert "DEX 12" in table("/char show Pete").text and "DEX 4" in table("/char show Joe").text
    assert "zq" in table("/undo").text


def test_a_player_gets_no_free_reroll(table):
    table.party()("/pick chest careful", *FAIL, by="pete")
    assert "only the GM" in table.refuses("/undo", by="pete").text
    table("/char roll Kay", by="joe")
    assert "only the GM" in table.refuses("/undo", by="joe").text


def test_a_player_cannot_undo_what_was_built_on(table):
    table.party()("/char set dex 3", by="pete")
    table("/undo", by="pete")
    table("/char set Pete, str 18")
    assert "built on" in table.refuses("/press Undo", by="pete").text


def test_an_old_question_undoes_nothing_newer(table):
    table("/lock add first")
    table("/undo")
    table("/lock add second")
    assert "no longer the newest" in table.refuses("/press Undo").text


def test_a_former_gm_cannot_undo_and_a_change_of_gms_is_passed_over(table):
    table("/gm add @ann")
    table("/lock add vault", by="ann")
    table("/gm remove @ann")
    table.refuses("/undo", by="ann")
    assert "vault" in undo(table).text
    table.refuses("/lock list", by="ann")


def test_erasing_purges_a_person_and_leaves_the_rest(table):
    table("/lock add vault")
    table.party()("/pick vault careful", *FAIL, FACE["0"], by="pete")
    table("/press Reveal")
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    with table.database.reading() as db:
        assert "pete" not in str(db.execute(select(journal_table)).all()).lower()
    assert "Joe" in undo(table).text
    table.refuses("/undo")


def test_a_plain_roll_writes_nothing_to_the_journal(table):
    table.party()
    before = journal_size(table)
    for line in (
        "/check sneak",
        "/save poison",
        "/roll 2d6",
        "/table reaction",
        "/roll d6 private",
    ):
        table(line, by="pete")
    assert journal_size(table) == before


def test_the_journal_is_bounded_and_goes_back_that_far(table, monkeypatch):
    assert journal.KEPT >= 50
    monkeypatch.setattr(journal, "KEPT", 5)
    for _ in range(3):
        for _ in range(8):
            table("/turn next")
        for _ in range(5):
            undo(table)
        table.refuses("/undo")
    assert table("/turn show").result == {"turn": 9}
    assert journal_size(table) == 5
