"""What a GM keeps from the table, and what one player keeps from another."""

import pytest

from tests.support.table import FACE, FAIL, PASS

ORLOK = "/char new Count Orlok, fighter 9, str 18 dex 16 wis 17, plate"


@pytest.fixture
def table(table):
    table.party()(ORLOK)
    return table


def log_of(table, who):
    return table("/log export", by=who).files[0].read_text("utf-8")


def heard_by_players(table, *answers):
    said = (it["text"] for heard in answers for it in heard.messages if it["to"] != "gm")
    return "\n".join([*said, log_of(table, "pete"), log_of(table, "joe")])


@pytest.mark.parametrize(
    "line",
    [
        "/turn light torch", "/roll d20", "/damage sword", "/table reaction", "/check dex 12",
        "/save poison con 12 level 1", "/pick dex 12 careful", "/contest dex 12 vs dex 9",
        "/odds contest dex 12 vs dex 9 public", "/char roll Orlok's Bride", "/char levelup",
        "/init each ghouls", "/call dex", "/check sneak blind", "/pick gate careful private",
    ],
)  # fmt: skip
def test_a_gms_character_is_not_named(table, line):
    assert "Orlok" not in heard_by_players(table, table(line))


@pytest.mark.parametrize(
    "line, target",
    [
        ("/check dex 12", 12),
        ("/odds dex 12", 12),
        ("/check dex", 12),
        ("/check dex 15 as Orlok", 11),
    ],
)
def test_a_gms_character_lends_only_what_a_line_lacks(table, line, target):
    heard = table(line)
    assert heard.result["target"] == target
    assert ("plate" in heard.text) == (line not in ("/check dex 12", "/odds dex 12"))


def test_a_party_imported_for_strangers_lends_nothing(table):
    table("/gm add @kay")
    table(
        f"/char import {table.file('name,player,dex,armor' + chr(10) + 'Spy,Nobody,9,plate')}",
        by="kay",
    )
    heard = table("/check dex 12", by="kay")
    assert (heard.result["target"], "Spy" in heard.text) == (12, False)


def test_a_removed_gms_npc_stays_out_of_the_party_and_their_old_character_returns(table):
    table("/gm add @joe")
    table("/char new Assassin, dex 16", by="joe")
    table("/char use Assassin", by="joe")
    for gm in ("joe", "gm"):
        table(f"/gm remove @{gm}")
    table("/gm add @kay")
    assert "Still to roll: Joe and Sneaky Pete" in table("/call dex", by="kay").text
    table("/char delete Joe", by="joe")
    table("/press Delete", by="joe")
    assert "Assassin" not in table("/init each rats", by="kay").text


@pytest.mark.parametrize("secrecy", ["blind", "private"])
@pytest.mark.parametrize("side", ["Count Orlok sneak", "Orlok's wolf dex 16", "sneak"])
def test_a_gms_hidden_contest_names_nothing_of_theirs(table, secrecy, side):
    answers = [table(f"/contest {side} vs @pete listen {secrecy} # Orlok hungers")]
    answers += [table("/press Roll", 3, 19, by="pete"), table("/press Reveal")]
    assert "The GM wins" in answers[-1].to("table")
    assert not any(
        word in heard_by_players(table, *answers) for word in ("Orlok", "plate", "DEX 16")
    )


def test_a_hidden_contest_stays_so_once_its_gm_is_removed(table):
    table("/contest sneak vs @pete listen private # Orlok hungers")
    table("/gm remove @gm")
    assert "Orlok" not in heard_by_players(table, table("/press Roll", by="pete"))


def test_a_gm_who_answers_a_private_challenge_is_not_named(table):
    table("/contest str private vs @gm", by="pete")
    assert "Orlok" not in heard_by_players(table, table("/press Roll"), table("/press Reveal"))


def test_a_blind_challenges_label_is_not_shown_to_whoever_answers(table):
    started = table("/contest str blind vs @pete # to rob him", by="joe")
    assert "STR" not in started.to("table")
    assert "rob" not in table("/press Roll", by="pete").to("pete")


def test_a_private_contest_is_in_both_sides_logs(table):
    table("/contest str private vs @pete", by="joe")
    heard = table("/press Roll", 11, 8, by="pete")
    assert "Joe wins" in heard.to("joe")
    assert ["won, 11" in log_of(table, "joe"), "lost, 8" in log_of(table, "pete")] == [True, True]
    assert "contest" not in log_of(table, "kay")


@pytest.mark.parametrize("secrecy", ["blind", "private"])
def test_a_hidden_calls_words_reach_no_player(table, secrecy):
    answers = [table(f"/call listen {secrecy} vs 9hd lich # vampire behind door")]
    table.refuses("/press Roll")
    answers += [table("/press Roll", 19, by="pete"), table("/press Roll for the absent", 18)]
    answers += [table("/press Reveal")]
    assert "Sneaky Pete fails: 19\n❌ Joe fails: 18" in answers[3].to("table")
    assert ("18" in answers[2].to("joe")) == (secrecy == "private")
    assert ("1d20,18" in log_of(table, "joe").replace('"', "")) == (secrecy == "private")
    heard = heard_by_players(table, *answers)
    assert not any(word in heard for word in ("vampire", "lich", "HD", "needed", " by "))
    assert log_of(table, "gm").count("listen") == 3  # two rolls, and what was told


@pytest.mark.parametrize(
    "line",
    [
        "/roll d6 [ambush] blind # ambush",
        "/check listen as Pete blind vs 9hd # ambush",
        "/pick ambush gate as Pete careful blind # ambush",
        "/fail lock careful as Orlok # ambush",
        "/table reaction blind # ambush",
    ],
)
@pytest.mark.parametrize("button", ["Reveal", "Whisper"])
def test_settling_a_gms_hidden_roll_tells_none_of_their_words(table, line, button):
    table(line)
    answers = [table(f"/press {button}")]
    if "Joe" in answers[0].buttons:
        answers.append(table("/press Joe"))
    assert answers[-1].audiences[1] in ("table", "pete", "joe")
    assert not any(word in heard_by_players(table, *answers) for word in ("ambush", "Orlok", "HD"))


def test_a_players_log_has_only_their_own_sheet(table):
    table("/char set Sneaky Pete, wis -3 [cursed ring]")
    assert "cursed ring" in log_of(table, "pete")
    assert not any(word in log_of(table, "joe") for word in ("cursed", "Pete", "Orlok"))


@pytest.mark.parametrize("settled", [None, "Whisper", "Done"])
def test_another_player_cannot_find_a_private_try(table, settled):
    table("/pick strongbox careful private", *FAIL, FACE["X"], by="pete")
    if settled:
        table(f"/press {settled}")
    tried, untried = (
        table(f"/pick {name} careful", *PASS, by="joe") for name in ("strongbox", "cupboard")
    )
    assert tried.to("table") == untried.to("table").replace("cupboard", "strongbox")
    assert "in secret" in tried.to("gm")
    assert "strongbox: open" not in table("/lock list").text
    table.refuses("/pick strongbox careful", by="pete")


def test_a_whispered_state_is_not_told_to_the_next_rogue(table):
    table("/pick gate careful", *FAIL, FACE["X"], by="pete")
    table("/press Whisper")
    heard = table("/pick gate careful", by="joe")
    assert "jammed" not in heard.to("table") + heard.to("joe")
    table("/lock set gate jammed")
    heard = table("/pick gate careful", by="joe")
    assert "jammed" not in heard.to("table") + heard.to("joe")


@pytest.mark.parametrize(
    "line, deed",
    [
        ("/gm add @joe", "made @joe a GM"),
        ("/gm remove @gm", "removed @gm"),
        ("/gm channel #crypt", "sent hidden results to #crypt"),
        ("/gm channel none", "back to DMs"),
    ],
)
def test_sitting_gms_are_told_of_each_change_and_it_is_logged(table, line, deed):
    table("/gm add @kay")
    assert deed in table(line, by="kay").to("gm")
    assert deed in table("/log show").text


def test_erasing_tells_the_other_gms_and_covers_no_tracks(table):
    table("/gm add @kay")
    table("/gm channel #crypt", by="kay")
    table("/privacy erase", by="kay")
    assert "back to DMs" in table("/press Erase", by="kay").to("gm")
    log = table("/log show").text
    assert "Someone sent hidden results to #crypt" in log
    assert "kay" not in log


def test_a_games_gms_are_told_when_it_is_deleted(table):
    for line in ("/game new Keep", "/game bind Keep", "/gm add @kay", "/game delete Keep"):
        table(line)
    assert "deleted your game" in table("/press Delete").text


def test_a_games_gms_are_told_when_a_manager_takes_their_channel(table):
    for line in ("/gm add @kay", "/game new Mine"):
        table(line)
    assert "gave #table to another game" in table("/game bind Mine").to("gm").splitlines()[-1]
    table("/game bind default")
    assert "gave #table to another game" in table("/log show", by="kay").text


def test_public_odds_do_not_name_a_gms_character(table):
    assert "Orlok" not in table("/odds contest str vs str 9 public").to("table")


def test_a_character_that_was_handed_over_is_erased_by_name(table):
    table("/check sneak")
    table("/char set Orlok @pete")
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    assert "Orlok" not in log_of(table, "gm")


@pytest.mark.parametrize(
    "line",
    ["/roll d6 secretely # is the duke lying", "/roll d6 privatly", "/check dex 9 listen sercet"],
)
def test_a_misspelt_word_of_secrecy_is_asked_about(table, line):
    assert table.refuses(line).offers[0].startswith("Blind")


@pytest.mark.parametrize("label", ["secure the rope", "the pirate's secrets", "search the scree"])
def test_a_real_word_near_one_is_not(table, label):
    assert table(f"/roll d6 # {label}").audiences == ["table"]


def test_a_note_about_a_character_is_not_sent_to_their_player_unasked(table):
    assert not table.refuses("/whisper Joe is a doppelganger").to("joe")
    assert "Joe is a doppelganger" in table("/press Send it").to("joe")


@pytest.mark.parametrize(
    "words",
    ["referee only", "for the ref", "judge", "# DM", "warden's eyes only", "[keeper]", "to the gm"],
)
def test_any_word_for_the_gm_in_a_label_is_asked_about(table, words):
    assert "Blind" in str(table.refuses(f"/check sneak {words}", by="pete").offers)


def test_a_foe_or_a_character_so_called_is_not(table):
    table("/char new Judge, str 9", by="kay")
    table("/contest Judge str vs str 9", by="kay")
    table("/check sneak vs the warden", by="pete")


@pytest.mark.parametrize(
    "line",
    [
        "/char set Joe, gm only: the sword is cursed",
        "/char new Wat @joe, fighter 1 # secretly cursed",
        "/lock show gate # gm only: cursed",
        "/trap spring pit on Joe # don't tell them it is cursed",
    ],
)
def test_a_secret_is_not_written_where_players_read_unasked(table, line):
    table("/trap add pit")
    asked = table.refuses(line)
    (button,) = (table.refuses("/press Do it") if "Do it" in asked.buttons else asked).offers
    assert "cursed" not in heard_by_players(table)
    table(f"/press {button}")


def test_monsters_cannot_attack_a_gms_character_in_public(table):
    table("/fight ogre hd 4 ac 5")
    table.refuses("/attack ogre on Orlok")


def test_a_blind_attack_is_hidden_and_takes_no_dice_of_ones_own(table):
    assert "🎲" not in table("/attack ac 6 blind", 20, 3, by="joe").to("table")
    assert "own dice" in table.refuses("/attack ac 6 blind rolled 15", by="joe").text


def test_the_table_is_not_told_how_much_a_monster_heals(table):
    table("/fight troll hd 6 ac 4 hp 90")
    table("/hp troll -40")
    assert "37" not in table("/hp troll +37").to("table")
    assert "37" not in table("/log show", by="joe").text


@pytest.mark.parametrize("fight", ["/fight 2 orcs hd 1 ac 6", "/party"])
def test_hidden_initiative_tells_the_table_nothing(table, fight):
    table(fight)
    assert table("/init lurker blind").audiences == ["gm"]
