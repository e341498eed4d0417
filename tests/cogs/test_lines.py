"""Lines as people type them: never the wrong number, and never a dead end.

The rows of lines.tsv are model-written. `expected` lists the fair targets, and "ask" where a
question is fair too.
"""

from collections import Counter
from itertools import count

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.core.declarations import COMMANDS
from tests.support.databases import new_table
from tests.support.table import cases

UNSHRUNK = [Phase.generate]  # a failure names its line, and shrinking a long list takes minutes
SHEETS = {
    "pete": "Sneaky Pete, thief 4, str 9 int 11 wis 10 dex 15 con 12 cha 13, leather",
    "hilda": "Hilda, dwarf fighter 3, str 16 int 9 wis 11 dex 10 con 14 cha 8, chain",
}


def test_the_sample_lines(table):
    people = count()

    def attempt(row, button=None):
        """Give what was rolled, or else the question's buttons."""
        who = f"p{next(people)}"
        if row["line"].startswith(("/pick", "/disarm")):
            with table.database.writing() as db:
                db.exec_driver_sql("DELETE FROM things")
        if row["sheet"]:
            table(f"/char new {SHEETS[row['sheet']]}", by=who)
        heard = table.type(row["line"], by=who)
        heard = table.type(f"/press {button}", by=who) if button else heard
        if button and "Do it" in heard.buttons:
            heard = table.type("/press Do it", by=who)
        if not heard.ok:
            return heard.offers
        heard = table(row["then"], by=who) if row["then"] else heard
        assert heard.result["dice"] == row["dice"] or button, row["line"]
        return f"{heard.result['target']}{' hidden' * ('🙈' in heard.to('table'))}"

    verdicts = Counter()
    for row in cases("lines.tsv"):
        fair, got = row["expected"].split("|"), attempt(row)
        if isinstance(got, str):
            assert got in fair, row["line"]
        elif "ask" not in fair:
            assert any(attempt(row, button) in fair for button in got), (row["line"], got)
        is_direct = isinstance(got, str) or "ask" in fair
        verdicts["direct" if is_direct else "shown" if "Do it" in got else "asked"] += 1
    assert verdicts["asked"] < 0.015 * verdicts.total()
    assert verdicts["shown"] < 0.03 * verdicts.total()  # notes, and long names of new locks


def one_of(text):
    return st.sampled_from(text.split("|"))


WORDS = "thief|elf|wizard|halfling|chain|plate|ring mail|level 2|difficult|easy|expert|Wat"
PROSE = st.one_of(
    st.tuples(
        one_of("past the|behind a|near the old|for|under their|before the tall|on the"),
        one_of(WORDS),
        one_of("|door|guard|on the wall|there"),
    ),
    st.tuples(one_of("or take|for|and lose|or"), one_of("2d6|3d6|1d6+1"), one_of("damage|hp")),
    st.tuples(
        one_of("across the|over a|down|"), one_of("20|10|15"), one_of("foot drop|ft pit|' gap")
    ),
    st.tuples(
        one_of("past the guard|from orcs|with a knight"),
        one_of("in|wearing"),
        one_of("chain|plate"),
    ),
    st.tuples(
        one_of("while they|so we can|before the|to avoid the"), one_of("hide|search|poison|climb")
    ),
    st.tuples(one_of("on|to|from"), one_of("level 2|the 3rd level|lvl 7")),
    st.tuples(one_of("near the|past a"), one_of("str 18|dex 3|con 17"), one_of("ogre|statue")),
).map(" ".join)
BASES = one_of(
    "/check sneak|/check dex|/check str -1|/check listen vs 2hd|/save poison|/save breath +2"
)


def rolled(heard):
    who = heard.to("table").split(" · ")[1].split(":")[0]
    return heard.result["target"], heard.result["dice"], who


@settings(max_examples=6, phases=UNSHRUNK)
@given(
    st.lists(st.tuples(BASES, one_of(" |, "), PROSE), min_size=60, max_size=60),
    one_of("pete|hilda"),
)
def test_prose_never_changes_the_target_the_dice_or_the_roller_unasked(lines, sheet):
    with new_table() as table:
        for words in (SHEETS[sheet], "Wat, monk 9, str 3 dex 3 wis 3 con 3"):
            table(f"/char new {words}", by="kay")
        for base, gap, prose in lines:
            plain, wordy = (table.type(line, by="kay") for line in (base, base + gap + prose))
            if wordy.ok:
                assert rolled(wordy) == rolled(plain), base + gap + prose
            else:
                assert any(
                    it.endswith(f" {plain.result['target']}") or " · " not in it
                    for it in wordy.offers
                ), (base, prose, wordy.buttons)


SECRECY = (
    "blind|private|privately|secretly|in secret|gm only|gmroll|hidden|secret|to the gm|whisper"
)
# Every command that can roll in public, with words that make it do so.
ROLLS = {
    "check": "dex 12 vs 2hd", "save": "poison con 9 level 1", "contest": "str 14 vs str 9",
    "pick": "gate dex 12 careful", "disarm": "pit dex 12 careful",
    "attempt": "disguise cha 9 patient", "odds": "public dex 12",
    "roll": "2d6+1 ambush", "damage": "sword +1", "table": "reaction +1", "init": "goblins, ogre",
    "call": "listen vs 2hd", "char roll": "Kay, cleric <@kay>", "turn next": "2",
    "turn light": "torch", "turn rest": "2", "turn timer": "bless 6",
    "attack": "ac 6 sword +1", "award": "60 gp", "trap spring": "pit on Kay",
}  # fmt: skip


def test_every_command_that_speaks_to_the_table_is_in_that_list(table):
    table.party()
    public = set()
    for name, command in COMMANDS.items():
        for words in command.examples if command.option == "words" else ():
            public |= {name} if "table" in table.type(f"/{name} {words}").audiences else set()
    # These roll nothing.
    assert public - set(ROLLS) == {"game bind", "lock show", "rules set", "fight"}


@settings(max_examples=5, phases=UNSHRUNK)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(list(ROLLS)),
            one_of(SECRECY),
            st.integers(0, 9),
            one_of("{}|{}|[{}]|# so {}"),
        ),
        min_size=80,
        max_size=80,
    )
)
def test_a_word_that_asks_for_secrecy_never_gives_a_public_roll_unasked(lines):
    with new_table() as table:
        for number, (name, word, place, form) in enumerate(lines):
            words = (
                ROLLS[name]
                .replace("gate", f"gate{'s' * number}")
                .replace("Kay", f"K{number}")
                .split()
            )
            words.insert(len(words) if "#" in form else place, form.format(word))
            heard = table.type(f"/{name} {' '.join(words)}")
            for message in heard.messages:
                is_notice = (
                    "GM" in message["buttons"]
                    and "🎲" not in message["text"]
                    and "⏳ Turn" not in message["text"]
                )
                assert message["to"] != "table" or is_notice, (name, words)
            assert all(
                "public" in it for it in heard.buttons if it.startswith(("Roll in", "Do it"))
            )


PIECES = one_of(
    "sneak|dex|str 12|12|3|level 6|vs|goblins|chian|plate|the wall|poison|fear|hard|adv|4d6|"
    "d100|x2|"
    "splint mail|2d6|d20|ie|halved|sword|axe|careful|20 min|2 rounds|gate|as Nobody|Wat|hidden|"
    "rolled 30|-2|thief|Ed,|reaction|torch|save|HD 3 + 1|2-8|double"
)


@settings(max_examples=6, phases=UNSHRUNK)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([*ROLLS, "char new", "char set", "trap add", "fail"]),
            st.lists(PIECES, min_size=1, max_size=4).map(" ".join),
            st.integers(0, 99),
        ),
        min_size=50,
        max_size=50,
    )
)
def test_each_offered_button_rolls_or_asks_something_new(lines):
    for name, words, choice in lines:
        with new_table() as table:
            for sheet in (SHEETS["pete"], "Wat, str 9"):
                table(f"/char new {sheet}")
            heard, asked = table.type(f"/{name} {words}"), []
            while not heard.ok and heard.buttons:
                assert heard.text not in asked, (name, words)
                asked.append(heard.text)
                heard = table.type(f"/press {heard.buttons[choice % len(heard.buttons)]}")
                assert heard.ok or heard.buttons, (name, words, asked, heard.text)
