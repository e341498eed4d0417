"""Blind and private rolls, the inbox, /call and /whisper."""

import pytest

from tests.support.table import FAIL, PASS


@pytest.fixture
def table(table):
    return table.party()


@pytest.mark.parametrize(
    "line", ["/check listen", "/save poison", "/roll d20", "/pick careful d20"]
)
@pytest.mark.parametrize("secrecy", ["blind", "private"])
def test_who_sees_a_hidden_roll(table, line, secrecy):
    heard = table(f"{line} {secrecy}", 19, by="pete")
    assert "19" in heard.to("gm")
    assert "19" not in heard.to("table")
    assert ("19" in heard.to("pete")) == (secrecy == "private")
    logs = {who: "19 on" in table("/log show", by=who).text for who in ("gm", "pete", "joe")}
    assert logs == {"gm": True, "pete": secrecy == "private", "joe": False}
    assert "19" in table("/press Reveal").to("table")
    assert "19 " in table("/log show", by="joe").text


def test_a_task_can_be_always_blind(table):
    table("/rules set tasks listen blind yes")
    assert "19" not in table("/check listen private", 19, by="pete").to("pete")


def test_a_correction_stays_secret(table):
    table.refuses("/roll d20 d6 blind", by="pete")
    assert "🎲" not in table("/press Add them", by="pete").to("table")


def test_with_no_gm_a_blind_roll_says_how_to_get_one(table):
    table("/gm remove @gm")
    assert "/gm claim" in table("/check listen blind", 19, by="pete").to("table")
    table("/gm claim")
    assert "19 on d20" in table("/gm inbox").text


def test_the_inbox_pages_through_what_waits(table):
    for number in range(7):
        table(f"/roll d6 blind # n{number}", by="pete")
    table("/press Done")
    assert table("/gm inbox").messages[0]["text"].count("⏳ Sneaky") == 5
    last = table("/press More").text
    assert "n0" in last and "n6" not in last
    table("/press 6")
    assert "n0" in table("/press Reveal").to("table")
    table.refuses("/gm inbox", by="pete")


def test_a_result_with_no_player_asks_whom_to_whisper_to(table):
    table("/fail lock careful", 1)
    assert table("/press Whisper").buttons == ["Joe", "Sneaky Pete"]
    assert "jammed" in table("/press Joe").to("joe")


def test_a_call_takes_one_roll_from_each_and_survives_a_restart(table):
    assert "Still to roll: Joe and Sneaky Pete" in table("/call save breath vs 9hd").to("table")
    table.time += 40 * 24 * 3600
    table.restart()
    assert "Still to roll: Joe" in table("/press Roll", 7, by="pete").to("table")
    assert "already rolled" in table.refuses("/press Roll", by="pete").text
    assert "/char new" in table.refuses("/press Roll", by="kay").text
    table.refuses("/press Close", by="pete")
    table("/char new Kay", by="kay")
    heard = table("/press Roll for the absent", 8)
    assert "Joe fails: 8, needed 7" in heard.to("table")
    assert "Not rolled for Kay" in heard.to("gm")
    assert "Did not roll: Kay" in table("/press Close").to("table")
    table.refuses("/press Roll", by="kay")


def test_a_missing_score_does_not_give_a_blind_calls_words_away(table):
    table("/call arcana blind vs 7hd lich")
    heard = table.refuses("/press Roll", by="pete")
    assert "Sneaky Pete's sheet has none" in heard.text
    assert "lich" not in heard.text


def test_a_blind_call_shows_only_who_has_rolled(table):
    assert "assassin" not in table("/call listen blind vs 7hd assassin").to("table")
    heard = table("/press Roll", 19, by="pete")
    assert heard.audiences == ["table"] and "19" not in heard.text
    result = table("/press Roll", 2, by="joe").to("gm")
    assert "Sneaky Pete fails: 19" in result and "Joe succeeds: 2" in result
    assert table("/gm inbox").text.count("⏳") == 1


@pytest.mark.parametrize("line", ["dex 12", "listen level 3", "listen secret"])
def test_a_call_refuses_what_is_not_the_gms_to_say(table, line):
    assert table.refuses(f"/call {line}").audiences == ["gm"]


def test_a_whisper_leaves_no_public_trace(table):
    heard = table("/whisper @pete the idol blinks")
    assert "idol" in heard.to("pete")
    assert heard.audiences == ["gm", "pete"]
    assert "idol" not in table("/log show", by="joe").text
    table.refuses("/whisper @joe psst", by="pete")
    table.refuses("/whisper @joe and @pete psst")
    table.refuses("/whisper Joe and Pete you smell gas")


@pytest.mark.parametrize("line", ["/check sneak blind", "/roll d6 private", "/pick careful blind"])
def test_a_gms_hidden_roll_leaves_no_public_trace(table, line):
    table("/char new Assassin, thief 7, dex 16")
    assert table(line).audiences == ["gm"]


def test_only_decisions_wait_in_the_inbox(table):
    for line, who in (
        ("/roll d6 private", "pete"), ("/roll d6 blind", "gm"), ("/fail lock careful", "gm"),
        ("/table reaction blind", "gm"), ("/turn next 2", "gm"),
    ):  # fmt: skip
        table(line, *([6] if "turn" in line else []), by=who)
    assert table("/pick gate careful", *PASS, by="pete").audiences == ["table"]
    assert "Nothing waits" in table("/gm inbox").text
    assert "gate" in table("/press Earlier results").text


def test_done_with_all_leaves_what_blocks_play_or_came_later(table):
    table("/check listen blind", by="joe")
    table("/pick gate careful", *FAIL, by="pete")
    table("/gm inbox")
    table.time += 1
    table("/check search blind", by="joe")
    left = table("/press Done with all").text
    assert ("listen" in left, "gate" in left, "search" in left) == (False, True, True)


def test_a_player_can_whisper_to_the_gm_and_it_cannot_be_revealed(table):
    heard = table("/whisper gm, I pocket the ring", by="pete")
    assert heard.audiences == ["pete", "gm"] and heard.buttons == ["Done"]
    assert heard.to("gm").splitlines()[1] == "I pocket the ring"
    assert "ring" not in table("/log show", by="joe").text
    assert "ring" in table("/gm inbox").text
    table("/press Done")
    assert "Nothing waits" in table("/gm inbox").text


@pytest.mark.parametrize(
    "words", ["everyone except @joe: he is a spy", "not @joe, a spy", "Joe is a spy @pete"]
)
def test_a_whisper_never_goes_to_someone_whom_it_only_mentions(table, words):
    assert not table.refuses(f"/whisper {words}").offers
    assert table(f"/whisper @pete {words}").audiences == ["gm", "pete"]
