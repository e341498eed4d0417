"""A line is read whole, or else shown first."""

import pytest


@pytest.fixture
def table(table):
    table("/char new Sneaky Pete, thief 4, dex 12 con 10, leather, hp 8, 50 gp", by="pete")
    table("/char new Joe, fighter 4, str 14 dex 11 con 15, chain, sword, hp 20", by="joe")
    table("/char new Brother Odo, cleric 3, con 13, hp 9", by="ann")
    return table


def test_a_preview_says_what_would_be_done_and_does_just_that(table):
    shown = table.previews("/award 25 gp to Joe, doesn't count for xp")
    assert "25 gp and 25 XP to Joe" in shown.text and "“doesn't count for xp”" in shown.text
    assert "gp" not in table("/char show", by="joe").text
    table("/press No xp")
    sheet = table("/char show", by="joe").text
    assert "25 gp" in sheet and "25 XP" not in sheet


def test_do_it_works_once_for_whoever_typed_the_line(table):
    table.previews("/award 30 gp for the idol")
    assert not table.type("/press Do it", by="joe").ok
    assert sum(table("/press Do it").result["shares"].values()) == 30
    assert not table.type("/press Do it").ok


def test_do_it_is_undone_like_any_line(table):
    table.confirms("/char set won 8 gp at dice", by="pete")
    table("/undo", by="pete")
    table("/press Undo", by="pete")
    assert "50 gp" in table("/char show", by="pete").text


def test_a_preview_expires(table):
    table.previews("/award 30 gp for the idol")
    table.time += 3600
    assert "too old" in table.refuses("/press Do it").text


def test_a_late_press_never_does_something_else(table):
    table("/fight 2 orcs hd 1 ac 6 hp 5")
    assert "attacks orc 1" in table.previews("/attack wildly", by="joe").text
    table("/hp orc 1 -5")
    again = table.previews("/press Do it", by="joe")
    assert "attacks orc 2" in again.text and "moved on" in again.text


def test_a_preview_throws_no_dice_and_holds_no_figure_of_a_monster(table):
    table("/fight ogre hd 7 ac 2 hp 41")
    table.dice.throw = None  # any throw now fails
    shown = table.previews("/attack the ogre with all my might", by="joe").text
    assert not any(figure in shown for figure in ("41", "AC", "17", "HD", "need"))


def test_a_preview_is_the_same_whatever_the_gm_has_prepared(table):
    line = "/pick the old sea chest by the wall, careful"
    before = table.previews(line, by="pete").messages
    table('/lock add "old sea chest" arduous # the key is in the font')
    table('/trap add "old sea chest" damage 2d6')
    assert table.previews(line, by="pete").messages == before


@pytest.mark.parametrize("line", ["/award 600 gp for the hoard", "/check dex 12 vs"])
def test_edit_opens_the_line_and_runs_what_is_sent(table, line):
    table.refuses(line)
    sent = "90 xp" if "award" in line else "dex 12 vs 2hd"
    assert table(f"/press Edit {sent}").audiences[-1] == "table"


def test_a_line_too_long_for_trials_is_still_shown_first(table):
    table.previews("/award 30 gp " + "and so on " * 90)


@pytest.mark.parametrize(
    "line, unused",
    [
        ("/turn next a couple of turns", "a couple of turns"),
        ("/turn next 6 lost in the city", "lost"),
        ("/turn light torch +2", "+2"),
        ("/table 1d4 reaction", "1d4"),
        ("/init lair =4", "4"),
        ("/init grubs 6", "6"),
        ("/lock add box +2", "+2"),
        ("/lock add on the gate", "on"),
        ("/trap add darts 1d6 poison gas save negates", "poison gas"),
        ("/char set Joe, 6 torches, 7 rations", "6 torches … 7 rations"),
        ("/fight 4 orcs hd 1 ac 6 str 18", "str 18"),
    ],
)
def test_words_left_over_are_named_and_do_it_works(table, line, unused):
    assert f"did not use “{unused}”" in table.previews(line).text
    table("/press Do it")


@pytest.mark.parametrize(
    "line",
    [
        "/fight 2 giant vampire bats hd 2 ac 6",
        "/turn timer the potion wears off soon 6",
        "/lock add strongbox under the bed, difficult",
        "/char new my character is Lena, thief 2",
    ],
)
def test_a_new_name_needs_an_end(table, line):
    table.previews(line)


@pytest.mark.parametrize(
    "line",
    [
        "/fight 2 Giant Vampire Bats hd 2 ac 6",
        '/turn timer "the potion wears off soon" 6',
        "/turn timer potion of speed 6",
        "/lock add big iron strongbox",
        "/char new Odo the Bold, thief 2",
        "/award 30 gp # for the idol, which Joe carries",
        "/award {for the idol} 30 gp",
    ],
)
def test_a_name_with_an_end_or_a_marked_label_runs(table, line):
    assert table(line).messages


@pytest.mark.parametrize(
    "line, result",
    [
        ("/turn next half an hour", {"turn": 3}),
        ("/turn next two turns searching", {"turn": 2}),
        ("/hp Joe -3 from an arrow", {"hp": {"Joe": 17}}),
        ("/hp Joe minus two", {"hp": {"Joe": 18}}),
        ("/award for Joe xp 50", {"shares": {"Joe": 50}}),
    ],
)
def test_lines_that_need_no_preview(table, line, result):
    assert table(line, *[6] * 3).result.items() >= result.items()


def test_prose_after_a_mention_leaves_a_contest_that_can_be_answered(table):
    table("/contest dex vs @joe to grab the gem first", by="pete")
    assert "Joe wins" in table("/press Roll", 11, 1, by="joe").text


def test_a_call_reaches_everyone_whom_it_names(table):
    assert "Brother Odo and Joe" in table("/call con from Joe and Odo").to("table")


def test_a_bonus_in_words_is_to_hit(table):
    plain, worded = (table(f"/attack ac 6 {it}", 20, 3, by="joe") for it in ("+2", "plus two"))
    assert plain.result == worded.result


def test_the_odds_of_picking_a_lock_are_those_of_a_try(table):
    odds = (table(f"/odds {it}", by="pete") for it in ("if I pick the lock", "pick"))
    assert len({it.result["chance"] for it in odds}) == 1


@pytest.mark.parametrize(
    "line", ["pick pockets wizard", "dex 12 vs", "dex 12 thief sneak routine expert"]
)
def test_a_doubtful_check_is_not_rolled(table, line):
    table.refuses(f"/check {line}", by="pete" if "wizard" in line else "kay")


def test_a_range_of_monsters_is_typed_as_the_card_prints_it(table):
    table("/fight 4 grubs hd 1 ac 9 hp 5")
    assert table("/hp grub 2-4 -1").result["hp"] == {f"grub {it}": 4 for it in (2, 3, 4)}
    assert len(table("/hp the grubs all take 1 from the caltrops").result["hp"]) == 4


@pytest.mark.parametrize("words", ["cave bear HD 7, AC 5", "cave bear: hd 7 ac 5"])
def test_a_monster_in_the_house_rules_needs_no_colon(table, words):
    table(f"/rules set monsters {words}")
    assert table("/fight cave bear").result["foes"][0]["name"] == "cave bear"


def test_a_line_that_names_a_character_and_a_monster_asks_who_is_hurt(table):
    table("/char new Lord Vex, hp 30")
    table("/fight 2 orcs hd 1 ac 6 hp 9")
    assert table("/hp -5 orc 2").result["hp"] == {"orc 2": 4}
    shown = table.previews("/hp orc 1 -3 from Joe").text
    assert "from orc 1" in shown and "from Joe" in shown
    assert table("/hp -3 from orc 1", by="joe").result["hp"] == {"Joe": 17}


def test_a_player_is_told_that_the_monsters_turn_is_the_gms(table):
    table("/fight 2 orcs hd 1 ac 6")
    assert "Only this game's GM" in table.refuses("/attack orcs on Joe", by="joe").text
