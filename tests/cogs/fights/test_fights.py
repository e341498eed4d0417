"""A fight, from its stat line to its treasure."""

import pytest

from bot.core.reply import Table
from bot.core.request import Person, Request
from bot.gateway import payloads
from bot.terminal.session import PLACE
from tests.support.databases import new_table

GHOULS = "/fight 3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9 hp 10"


def seat(table):
    table(
        "/char new Hilda, fighter 3, str 16 con 13 dex 9, chain, shield, hp 20, sword +1", by="ann"
    )
    table("/char new Wat, fighter 1, str 9, hp 4, retainer", by="ann")
    table("/char new Odo, cleric 1, str 9 dex 9, ac 7, hp 6", by="bob")
    return table


@pytest.fixture
def table(table):
    return seat(table)


def blow(heard):
    (attack,) = heard.result["attacks"]
    return attack["on"], attack["needed"], attack["hit"], attack["damage"]


def test_a_fight_starts_in_private_and_is_remembered(table):
    heard = table("/fight 2 ghouls hd 2+1 ac 6 1d3/1d3/1d6 ml 9", 3, 4, 1, 1)
    assert heard.audiences == ["gm", "table"]
    first = {
        "name": "ghoul 1",
        "hd": 2,
        "hp": 8,
        "ac": 13,
        "damage": ["1d3", "1d3", "1d6"],
        "morale": 9,
    }
    assert heard.result["foes"] == [first, first | {"name": "ghoul 2", "hp": 3}]
    assert [it["name"] for it in table("/fight 1 ghoul").result["foes"]] == ["ghoul 3"]
    table("/fight end")
    table.restart()
    assert table("/fight a Ghoul").result["foes"][0]["ac"] == 13
    assert "Give its figures" in table.refuses("/fight 2 wights").text


def test_monsters_in_the_house_rules_and_from_a_wandering_check(table):
    table.rules("monsters: {wolf: 'HD 2, AC 7'}\ntables: {wild: ['1d3 wolves, howling']}")
    assert "wolf" not in table("/rules show", by="ann").text
    table("/rules set wandering_table wild")
    table("/turn next 2", 1, 1, 2)
    assert [it["name"] for it in table("/press Fight").result["foes"]] == ["wolf 1", "wolf 2"]
    assert "Nothing waits" in table("/gm inbox").text
    assert "monsters.bat" in table.refuses("/rules set monsters bat HD 1").text


@pytest.mark.parametrize(
    "words, faces, result",
    [
        ("", [10, 4], ("ghoul 1", 10, True, 5)), ("ghoul 2", [9], ("ghoul 2", 10, False, 0)),
        ("the ghoul 3 dagger backstab", [11, 4], ("ghoul 3", 11, True, 8)),
        ("ghoul 2 +2 rolled 8", [4], ("ghoul 2", 8, True, 5)),
        ("ghoul as Wat dmg +2", [13, 1], ("ghoul 1", 13, True, 3)),
        ("ghoul 2 axe 1d8 adv", [2, 19, 8], ("ghoul 2", 11, True, 8)),
        ("ac 2", [13], (None, 14, False, 0)), ("vs AC 15 sword", [12, 1], (None, 12, True, 2)),
    ],
)  # fmt: skip
def test_an_attack(table, words, faces, result):
    table(GHOULS)
    assert blow(table(f"/attack {words}", *faces, by="ann")) == result


@pytest.mark.parametrize("words", ["ghoul 4", "ghoul 1 and 2", "ghoul private", "ghoul ac 6"])
def test_a_doubtful_attack_strikes_nothing(table, words):
    table(GHOULS)
    table.refuses(f"/attack {words}", by="ann")


def test_attack_keeps_to_its_target_and_takes_each_character_in_turn(table):
    table(GHOULS)
    assert blow(table("/press ghoul 3", 20, 2, by="ann"))[0] == "ghoul 3"
    assert table("/press Attack", 1, by="ann").result["attacks"][0]["by"] == "Wat"
    table.refuses("/press Attack", by="ann")
    table("/press Attack again", 20, 6, by="ann")
    card = table("/fight").to("table")
    assert (
        "unhurt: 1, 2 · 💀 down: 3" in card
        and "Hilda attacks ghoul 3: hit (20+3) for 7, down" in card
    )
    assert "Round 2" in table("/press Next round").messages[-1]["text"]
    assert blow(table("/press Attack", by="ann"))[0] == "ghoul 1"


def test_morale_is_rolled_for_the_gm_at_the_first_loss_and_at_half(table):
    table("/fight 4 orcs hd 1 ac 6 hp 1")
    told = [
        table("/attack", 20, 1, *([6, 2] if at < 2 else []), by="bob").to("gm") for at in range(4)
    ]
    assert ["morale breaks" in it for it in told] == [True, True, False, False]


def test_the_monsters_round(table):
    table(GHOULS)
    heard = table("/attack ghouls 1 and 2 on Hilda, Odo", 13, 2, 12, 1, 20, 3, 1, 10, 6)
    needs = [(it["by"], it["on"], it["needed"], it["damage"]) for it in heard.result["attacks"]]
    assert needs[:2] == [("ghoul 1", "Hilda", 13, 2), ("ghoul 1", "Hilda", 13, 0)]
    assert needs[-1] == ("ghoul 2", "Odo", 10, 6)
    assert heard.audiences == ["gm", "table"] and "−3/6 hp, down" in heard.to("table")
    assert {it["on"] for it in table("/press Monsters attack", *[1] * 9).result["attacks"]} == {
        "Hilda",
        "Wat",
    }
    table.refuses("/press Monsters attack")
    table.refuses("/press Attack", by="bob")


def test_checks_and_saves_take_the_foes_hit_dice(table):
    table(GHOULS)
    for line in ("/save paralysis vs ghoul", "/save vs paralysis from ghoul 2"):
        assert table(line, by="ann").result["target"] == 17
    assert table("/check str vs the ghouls", by="ann").result["target"] == 14
    assert table("/check str vs 5hd ghoul", by="ann").result["target"] == 11
    heard = table("/save spell as ghouls -1", 17, 18, 20)
    assert [it["success"] for it in heard.result["saves"].values()] == [False, True, True]
    assert "18" not in heard.to("table")


def test_the_gm_changes_monsters_hit_points(table):
    table(GHOULS)
    assert table("/hp ghouls -3d6", 1, 2, 3).result["hp"] == {f"ghoul {it}": 4 for it in (1, 2, 3)}
    assert table("/hp ghoul 2 +1").result["hp"] == {"ghoul 2": 5}
    assert table("/hp ghoul 2").audiences == ["gm"]
    table.refuses("/hp ghoul 2 -3", by="ann")


def test_the_end_and_the_treasure(table):
    table(GHOULS)
    table("/hp ghouls 1, 2 -10")
    assert table("/press End").result == {"xp": 60}
    assert table("/press Award").result["shares"] == {"Hilda": 24, "Odo": 24, "Wat": 12}
    heard = table("/award 3,701 gp # the hoard")
    assert heard.result["shares"] == {"Hilda": 1480, "Odo": 1480, "Wat": 740}
    assert heard.text.count("levelup") == 1 and "1 gp is left over" in heard.text
    assert table("/char levelup Odo", 5, by="bob").result == {"hp": {"Odo": 11}}
    table.refuses("/undo", by="bob")
    assert table("/award 50 xp each to Wat and Odo").result["shares"] == {"Wat": 50, "Odo": 50}
    assert table.previews("/award 600").offers[:2] == ["Do it", "Xp"]
    assert "7/7 hp" in table("/char roll Kay, fighter", *[3] * 18, 6, by="kay").text


@pytest.mark.parametrize(
    "line", ["/attack ghoul 2 as Hilda", "/attack ghouls", "/fight end", "/press End"]
)
def test_undo(table, line):
    table(GHOULS)
    before = [table(it).text for it in ("/fight", "/press Figures")]
    table(line, *([20] if "attack" in line else []))
    table("/undo")
    table("/press Undo")
    assert [table(it).text for it in ("/fight", "/press Figures")] == before


def test_players_learn_only_hit_or_miss_and_the_four_states():
    seen = []
    for stats in ("hd 2 ac 6 hp 10 ml 4 1d4", "hd 2 ac 4 hp 11 ml 12 1d4"):
        with new_table() as table:
            heard = [seat(table)(f"/fight 3 ghouls {stats}", 1, 2)]
            heard += [table("/press Attack", *faces, by="ann") for faces in ([19, 2], [3])]
            heard += [table("/attack", *faces, by="ann") for faces in ([20, 2], [1], [20, 6])]
            heard += [table("/press Monsters attack", 20, 1, 2), table("/hp ghoul 2 -2")]
            for line in (
                "/odds attack ghoul 2",
                "/log show",
                "/fight",
                "/undo",
                "/press Figures",
                "/press GM",
                "/hp ghoul",
                "/attack gohul 2 rolled 2",
                "/attack ghoul sword axe",
            ):
                heard.append(table.type(line, by="ann"))
            seen.append([it for one in heard for it in one.messages if it["to"] != "gm"])
    assert seen[0] == seen[1]


def test_the_odds_of_an_attack(table):
    table(GHOULS)
    assert table("/odds attack ac 6", by="ann").result == {"chance": 0.55, "mean": 4.5}
    assert table("/odds attack ghoul as Hilda").result["chance"] == 0.55
    assert "chance" not in table("/odds public attack ghoul as Hilda").result


def test_a_fight_under_bx(table):
    table("/rules set preset bx")
    assert table("/fight ogre HD 4+1, AC 5, D 1-10", 8, 8, 8, 8).result["foes"][0]["hp"] == 33
    assert blow(table("/attack", 11, 3, by="ann")) == ("ogre", 11, True, 6)
    assert blow(table("/attack bow", 14, 3, by="ann")) == ("ogre", 14, True, 3)
    assert blow(table("/attack -20", 20, 1, by="bob"))[2]
    assert blow(table("/attack ogre on Hilda", 11, 10)) == ("Hilda", 11, True, 10)
    assert table("/save breath as ogre").result["saves"]["ogre"]["target"] == 13
    assert table("/char levelup Hilda", 8, by="ann").result == {"hp": {"Hilda": 19}}


def test_a_fight_under_cairn(table):
    table("/rules set preset cairn")
    table("/char new Ash, str 12 dex 9 wil 14, hp 3, armor 1, spear (d10)", by="kay")
    table("/fight 2 bandits 4 HP, 1 Armor, 8 STR, 12 DEX, 8 WIL, spear (d8)")
    assert blow(table("/press Attack", 5, by="kay")) == ("bandit 1", 1, True, 4)
    assert "down" not in table("/attack", 3, 6, by="kay").to("table")  # STR 6, and saves
    assert "morale breaks" in table("/attack", 2, 6, 9, by="kay").to("gm")
    told = table("/attack bandit on Ash", 6, 10).to("table")
    assert "0/3 hp · was 3 · STR 10, save ✅" in told
    assert "down" in table("/attack bandit on Ash", 2, 10).to("table")


def test_attacks_are_checks_under_the_black_hack(table):
    table("/rules set preset black-hack")
    assert "Attack" not in table("/fight 2 orcs hd 5").buttons
    assert table("/fight rat hd 1").result["foes"][0]["ac"] is None
    assert "plain checks" in table.refuses("/attack orc", by="ann").text
    assert table("/check str vs orc", by="ann").result["target"] == 13


def test_the_limits(table, monkeypatch):
    assert "room for 50" in table.refuses("/fight 51 rats hd 1 ac 9").text
    monkeypatch.setattr("rules.text.limits.MONSTERS_KNOWN", 1)
    table("/fight rat hd 1 ac 9")
    assert "forget" in table.refuses("/fight bat hd 1 ac 9").text
    table("/fight forget rats")
    table("/fight bat hd 1 ac 9")


def test_fifty_monsters_and_twenty_characters_fit_in_discord(table):
    for number in range(17):
        table(f"/char new Sir Someone of the Long Name {number}, fighter 3, hp 30", by=f"p{number}")
    for kind in ("skeleton archers", "zombies", "giant rats", "ghouls", "wights"):
        table(f"/fight 10 {kind} hd 2 ac 9 1d3/1d3/1d6")
    for number in range(17):
        table(f"/attack zombie {number % 10 + 1} -5", by=f"p{number}")
    for place, (action, words) in enumerate((("fight", ""), ("attack", ""))):
        reply = table.run(Request(f"r{place}", Person("gm", "gm"), PLACE, action, words))
        (message,) = [it for it in reply.messages if isinstance(it.to, Table)]
        arguments = payloads.message_arguments(message, echo=True)
        assert "files" not in arguments and len(arguments["view"].to_components()) <= 5


def test_seven_against_six_takes_one_typed_command(table):
    for name in "cdef":
        table(f"/char new {name * 3}, fighter 2, plate, hp 40", by=name)
    table("/hp Wat 40/40")
    table("/hp Odo 40/40")
    table("/fight 6 skeletons hd 1 ac 7 hp 30")
    for _ in range(4):
        for player in ("ann", "ann", "bob", *"cdef"):
            table("/press Attack", by=player)
        table("/press Monsters attack")
        table("/press Next round")
    assert table("/press End").result["xp"] > 0


@pytest.mark.parametrize("words", ["ghoul #2", "the second ghoul", "2nd ghoul", "ghoul two"])
def test_a_monster_is_numbered_as_people_say_it(table, words):
    table(GHOULS)
    assert blow(table(f"/attack {words}", 1, by="ann"))[0] == "ghoul 2"


def test_a_spelled_sign_goes_on_the_roll_to_hit(table):
    table(GHOULS)
    needed = [blow(table(f"/attack ghoul {it}", 1, by="ann"))[1] for it in ("-2", "minus 2", "")]
    assert needed[0] == needed[1] == needed[2] + 2


@pytest.mark.parametrize(
    "words, cause",
    [
        ("ghoul d20+5", "d20"),
        ("ghoul rolled 15 dmg 4", "rolled 15 dmg 4"),
        ("ghoul rolled 15, 4 damage", "4 damage"),
        ("Odo", "Odo"),
    ],
)
def test_words_that_would_land_the_wrong_blow_are_pointed_out(table, words, cause):
    table(GHOULS)
    assert f"did not use “{cause}”" in table.previews(f"/attack {words}", by="ann").text


def test_a_monsters_odds_are_not_given_as_a_characters(table):
    table(GHOULS)
    assert "not of a monster's" in table.refuses("/odds attack ghoul on Hilda").text


@pytest.mark.parametrize("weapon", ["longbow", "shortbow", "javelin", "thrown dagger"])
def test_strength_does_not_help_a_missile(table, weapon):
    table("/rules set preset bx")
    heard = table(f"/attack ac 9 {weapon}", 15, 3, by="ann")
    assert blow(heard) == (None, 10, True, 3)


def test_typed_damage_passes_to_strength_where_the_rules_say_so():
    with new_table() as table:
        table("/rules set preset cairn")
        table("/char new Fen, str 12 dex 9 wil 9, hp 3", by="ann")
        assert "STR 10, save ✅ on 4" in table("/hp -5", 4, by="ann").text


def test_revealing_a_drawn_monster_keeps_its_figures_back(table):
    table.rules('tables: {crypt: {dice: d2, entries: {1-2: "two ghouls (HD 2, AC 6, 1d6, ML 9)"}}}')
    table("/table crypt")
    assert len(table("/press Fight").result["foes"]) == 2
    table("/table crypt")
    told = table("/press Reveal").to("table")
    assert "two ghouls" in told
    assert "HD" not in told


@pytest.mark.parametrize(
    "rows",
    [
        "d2,Monster,Number,HD,AC,Damage\n1-2,Orc,2d4,1,6,1d8",
        "d2,Foe,No.\n1-2,Orc HD 1 AC 6 1d8,2d4",
    ],
)
def test_a_tables_columns_give_the_count_and_the_figures(table, rows):
    table(f"/rules import {table.file(rows, 'cave.csv')}")
    table("/table cave", 1, 1, 2)
    foes = table("/press Fight").result["foes"]
    assert [(it["hd"], it["ac"], it["damage"]) for it in foes] == [(1, 13, ["1d8"])] * 3


def test_a_percentage_can_modify_a_percentile_roll(table):
    table("/rules set preset bx")
    asked = table.refuses("/check thief 1 sneak +10%", by="cat")
    (modifier,) = (it for it in asked.offers if it.startswith("+10"))
    assert "needed 30 or less" in table(f"/press {modifier}", by="cat").text
    assert "vs wands" in table("/save magic wands", by="ann").text


def test_a_negative_award_says_what_to_do(table):
    table("/award 600 xp")
    assert "xp -100" in table.refuses("/award -100 xp").text
    assert "600" not in table("/char set Hilda, xp -100").text


def test_a_magic_shield_counts_until_it_is_changed(table):
    def needed():
        return table("/attack orc on Hilda").result["attacks"][0]["needed"]

    table("/fight orc hd 1 ac 6 1d2")
    plain = needed()
    assert "shield +2" in table("/char set Hilda, shield +2").text
    assert needed() == plain + 2
    table("/char set Hilda, no shield")
    assert needed() == plain - 1
    table("/char set Hilda, shield")
    assert needed() == plain


def test_undoing_a_tap_on_the_card_says_which_blow_it_was(table):
    table(GHOULS)
    table("/press Attack", 19, 4, by="ann")
    assert "Hilda · attacks ghoul 1 · hit (19+3) for 5" in table("/undo").text
    assert "Taken back: Hilda · attacks ghoul 1" in table("/press Undo").to("table")


def test_an_ac_is_not_taken_for_armour_points_when_the_rules_change(table):
    table("/fight ogre hd 4 ac 5 1d10 hp 20")
    table("/rules set preset cairn")
    answer = table("/attack ogre on Odo", 3)
    assert blow(answer) == ("Odo", 1, True, 3)
    assert "cannot use Odo's armour" in answer.to("gm")
    assert blow(table("/attack ogre", 4, by="bob")) == ("ogre", 1, True, 4)
    assert "do not use AC" in table("/char set Odo, ac 6", by="bob").text
    table("/char set Odo, armor 2", by="bob")
    assert blow(table("/attack ogre on Odo", 3)) == ("Odo", 1, True, 1)
    assert "armour points 2 → none" in table("/char set Odo, no armor", by="bob").text
    table("/rules set preset default")
    assert blow(table("/attack ogre on Odo", 1))[1] == 13 - 4


def test_armour_points_are_not_taken_for_an_ac_when_the_rules_change(table):
    table("/rules set preset cairn")
    table("/char new Ash, str 12, hp 3, armor 1", by="kay")
    table("/fight bandit 4 HP, 1 Armor, spear (d8)")
    table("/rules set preset default")
    answer = table("/attack bandit on Ash", 1)
    assert blow(answer)[1] == 10
    assert "cannot use Ash's armour" in answer.to("gm")
    assert blow(table("/attack bandit", 1, by="kay"))[1] == 10


def test_hit_points_under_the_black_hack(table):
    table("/rules set preset black-hack")
    assert "14/14 hp" in table("/char roll Conn, warrior", *[3] * 18, 10, by="kay").text
    assert table("/char levelup Conn", 7, by="kay").result == {"hp": {"Conn": 21}}
