"""Who may use each command, button, form and autocomplete.

The list comes from the product, so anything new fails here until it has an entry. Each is tried by
six people in one prepared game, in which every secret holds the word "zq".
"""

from contextlib import closing
from dataclasses import replace
from uuid import uuid4

import pytest
from sqlalchemy import select

from bot.core.declarations import ACTIONS, COMMANDS
from bot.core.reply import CALLER, GMs
from bot.core.request import Person, Place, Request
from bot.core.scope import scope_of
from bot.storage import backups
from bot.storage.schema import metadata
from bot.storage.versions import open_database
from tests.support.table import FAIL, Table

PEOPLE = ("gm", "pete", "joe", "manager", "other-gm", "ex-gm")
ANYONE, GM, MANAGER = set(PEOPLE), {"gm"}, {"manager"}
EDITORS = GM | MANAGER
PETE, PETE_OR_GM, PLAYERS = {"pete"}, {"pete", "gm"}, {"pete", "joe"}

# For each command: some words, and who may type them.
TYPED = {
    "check": {"dex 12": ANYONE, "dex as Pete": PETE_OR_GM, "dex <@pete>": PETE_OR_GM},
    "save": {"con 9 level 1": ANYONE, "poison as Pete": PETE_OR_GM, "spell as bats": GM},
    "contest": {"str 9 vs <@joe>": ANYONE, "as Pete str vs str 9": PETE_OR_GM},
    "pick": {"hatch dex 12 careful": ANYONE, "hatch as Pete careful": PETE_OR_GM},
    "disarm": {"hatch dex 12 careful": ANYONE},
    "attempt": {"disguise cha 9 patient": ANYONE},
    "fail": {"lock careful": GM},
    "char new": {"Kay": ANYONE, "Kay <@pete>": PETE_OR_GM},
    "char roll": {"Kay": ANYONE, "Kay <@pete>": PETE_OR_GM},
    "char set": {"Pete, dex 3": PETE_OR_GM, "Pete <@joe>": GM},
    "char show": {"Pete": PETE_OR_GM, "<@pete>": PETE_OR_GM, "Lord zq": GM},
    "char list": {"": ANYONE},
    "char use": {"Pete": PETE},
    "char levelup": {"Pete": PETE_OR_GM},
    "char delete": {"Pete": PETE_OR_GM},
    "char import": {"name,dex\nKay,9": ANYONE},
    "char export": {"": {*PLAYERS, "gm"}},
    "roll": {"d6": ANYONE, "petes": PETE, "d6 as Pete": PETE_OR_GM, "sly": GM},
    "damage": {"sword": ANYONE},
    "macro save": {"axe d8": ANYONE},
    "macro list": {"": ANYONE},
    "macro delete": {"shared": GM, "petes": PETE},
    "odds": {"dex 12": ANYONE, "dex as Pete": PETE_OR_GM, "contest str 9 vs <@pete>": PETE_OR_GM},
    "log show": {"": ANYONE, "Lord": ANYONE},
    "log export": {"": ANYONE},
    "luck": {"": ANYONE},
    "undo": {"": PETE_OR_GM | {"joe"}},
    "privacy export": {"": ANYONE},
    "privacy erase": {"": ANYONE},
    "help": {"": ANYONE},
    "gm claim": {"": MANAGER},
    "gm add": {"<@joe>": GM | MANAGER},
    "gm remove": {"<@gm>": GM | MANAGER},
    "gm role": {"<@&5>": MANAGER, "none": MANAGER, "<@&everyone>": set()},
    "gm channel": {"<#5>": GM, "none": GM},
    "gm inbox": {"": GM},
    "call": {"dex": GM, "save poison": GM},
    "whisper": {"<@joe> psst": GM, "<@gm> psst": ANYONE},
    "party": {"": ANYONE},
    "start": {"": ANYONE},
    "privacy policy": {"": ANYONE},
    "fight": {
        "": ANYONE,
        "rat hd 1 ac 9": GM,
        "end": GM,
        "forget bat": GM,
        "next round": GM,
        "morale bat": GM,
        "flee bat": GM,
    },
    "attack": {"ac 6": ANYONE, "bat as Pete": PETE_OR_GM, "bats on Joe": GM},
    "award": {"60 gp": GM},
    "hp": {
        "Pete -1": PETE_OR_GM,
        "<@pete>": PETE_OR_GM,
        "Lord zq": GM,
        "everyone 3/4": GM,
        "bat 1 -1": GM,
    },
    "lock show": {"gate": GM},
    "trap spring": {"zq vault on Joe": GM},
    "turn timer": {"bless 6": ANYONE},
    **{f"{kind} add": {"gate": GM} for kind in ("lock", "trap")},
    **{f"{kind} set": {"zq vault easy": GM} for kind in ("lock", "trap")},
    **{f"{kind} list": {"": GM} for kind in ("lock", "trap")},
    **{f"{kind} remove": {"zq vault": GM} for kind in ("lock", "trap")},
    "turn next": {"": GM},
    "turn light": {"torch": ANYONE},
    "turn rest": {"": GM},
    "turn show": {"": ANYONE},
    "turn reset": {"": GM},
    "table": {"reaction": ANYONE, "lair": GM},
    "init": {"rats": GM},
    "rules show": {"": ANYONE},
    "rules set": {"naturals yes": EDITORS, "tables.new [rats]": GM, "clock null": set()},
    "rules table": {"": GM, "lair": GM, "lair: a bat": GM},
    "rules import": {"naturals: yes": EDITORS, "tables: {a: [b]}": GM, "# Fen\n1 peat\n2 eel": GM},
    "rules export": {"": EDITORS},
    "rules undo": {"": EDITORS},
    "rules reset": {"": EDITORS},
    "game new": {"Third": MANAGER},
    "game bind": {"Other": MANAGER},
    "game list": {"": MANAGER},
    "game delete": {"Other": MANAGER},
}
TABLE_BUTTONS = [f"table {it}" for it in ("open", "wander", "row", "row typed", "paste", "pasted")]
# For each button or form: who may use the one that the prepared game sent.
PRESSED = {
    **dict.fromkeys(("peek", "view", "reveal", "repost", "tell", "done", "edit", "edited"), GM),
    **dict.fromkeys(("call absent", "call close", "tick", "next round", "inbox page"), GM),
    **dict.fromkeys(("lock page", "trap page", "done with all", "post letter"), GM),
    **dict.fromkeys(TABLE_BUTTONS, GM),
    **dict.fromkeys(("petition answer", "petition refuse", "spring", "trap save", "searched"), GM),
    **dict.fromkeys(("again", "char page", "log page", "help page"), ANYONE),
    **dict.fromkeys(("choose", "cancel", "open", "do it", "edit line", "edited line"), PETE),
    "answer": PETE_OR_GM,
    "take back": PETE_OR_GM,
    "rematch": PETE_OR_GM,
    "call roll": PLAYERS,
    "fight attack": PLAYERS,
    "start check": GM,
    **dict.fromkeys(("start roll", "start rolled", "start enter", "start entered"), ANYONE),
    **dict.fromkeys(("sheet roll", "sheet more", "sheet more typed"), PETE_OR_GM),
    **dict.fromkeys(("fight monsters", "fight figures", "fight end", "fight wanderers"), GM),
}
PAGES = ("lock page", "trap page", "char page", "log page")


PREPARATION = [
    ("manager", "game new", "Other"),
    ("manager", "game bind", "Other <#elsewhere>"),
    *(("manager", "gm add", f"<@{who}>") for who in ("gm", "ex-gm")),
    ("gm", "rules set", "tables lair [zq dragon]"),
    ("gm", "rules set", "tables zqtable [rats]"),
    ("pete", "char new", "Sneaky Pete, thief 4, str 9 dex 12 con 10, hp 9"),
    ("joe", "char new", "Joe, fighter 4, str 14 dex 12"),
    ("gm", "char new", "Lord zq, fighter 9, dex 16, hp 50"),
    ("gm", "macro save", "shared d6"),
    ("gm", "macro save", "my sly d6 # zq"),
    ("pete", "macro save", "petes d6"),
    ("gm", "lock add", "zq vault # zq"),
    ("gm", "trap add", "zq vault damage 1d6 save poison # zq"),
    *[("gm", "roll", "d6 blind # zq")] * 6,
    ("gm", "reveal", None),
    ("gm", "lock show", "chest"),
    ("gm", "trap add", "chest save poison"),
    ("pete", "pick", "chest careful", *FAIL),
    ("pete", "disarm", "chest careful", *FAIL),
    ("pete", "pick", "gate careful"),
    ("pete", "check", "find traps floor, wis 9"),
    ("gm", "gm inbox", ""),
    ("gm", "edit", None),
    ("gm", "whisper", "<@pete> the idol blinks"),
    ("gm", "call", "dex blind # zq"),
    ("gm", "rules set", "tables dark [bats]"),
    ("gm", "rules set", "wandering_table dark"),
    ("gm", "rules set", "stalemate pause"),
    ("gm", "turn next", "2", 1),
    ("gm", "fight", "2 bats HD 1, AC 7, hp 50, Special: zq"),
    ("gm", "contest", "str 9 vs <@pete>"),
    ("pete", "contest", "str vs str 9", 20, 20),
    ("pete", "roll", "d6"),
    ("pete", "help", ""),
    ("pete", "char set", "wis 9"),
    ("pete", "char show", ""),
    ("pete", "undo", ""),
    ("pete", "char delete", "Pete"),
    ("pete", "char set", "fears geese"),
    ("pete", "edit line", None),
    ("gm", "gm remove", "<@ex-gm>"),
]


def request(who, action, words, channel="table"):
    person = Person(who, who, manager=who == "manager")
    answers = dict.fromkeys(("start rolled", "start entered"), ("Kay",))
    answers["edited line"] = ("wis 11",)
    answers["sheet more typed"] = ("DEX", "+1")
    return Request(
        uuid4().hex[:16],
        person,
        Place("1", channel),
        action,
        words,
        answers=answers.get(action, ("X", "1 a\n2 b")),
    )


def run(table, who, action, words, **more):
    """Give the replies to a request, with those of its slow work."""
    asked = request(who, action, words, **more)
    if action in COMMANDS and COMMANDS[action].option == "file":
        asked = replace(asked, words="", upload=words)
    return table.runner.run(asked)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """Give the prepared game's database, and the newest argument of each button that it sent."""
    folder = tmp_path_factory.mktemp("prepared")
    with closing(open_database(f"sqlite:///{folder / 'prepared.db'}")) as database:
        table, arguments = Table(database, folder), dict.fromkeys(PAGES, "0")
        for who, action, words, *faces in PREPARATION:
            table.dice.load(*faces)
            (reply,) = run(table, who, action, arguments[action] if words is None else words)
            assert reply.ok or words == "fears geese", reply  # which is shown first
            sent = [
                reply.form and reply.form.submit,
                *(it for message in reply.messages for it in message.buttons),
                *(it for m in reply.messages if m.fallback for it in m.fallback.buttons),
            ]
            arguments |= {it.action: it.argument for it in sent if it}
        arguments |= dict.fromkeys(TABLE_BUTTONS, "lair")
        arguments |= {it: "" for it in PRESSED if it.startswith("start")}
        arguments["sheet roll"] = f"{arguments['sheet more']}:check:dex"
        arguments["sheet more typed"] = arguments["sheet more"]
        arguments["open"] = arguments["post letter"]
        assert run(table, "manager", "gm add", "<@other-gm>", channel="elsewhere")[0].ok
        yield database, arguments


def stored(database):
    with database.reading() as db:
        rows = {name: db.execute(select(it)).all() for name, it in metadata.tables.items()}
    # A refusal may keep its corrected lines, for their buttons.
    return rows | {"handled": [], "cards": [it for it in rows["cards"] if it.kind != "Prompt"]}


def shown_to_caller(replies):
    messages = [it for reply in replies for it in reply.messages if not isinstance(it.to, GMs)]
    return str(
        [(it.text, it.buttons, [f.content for f in it.files if not f.alt]) for it in messages]
    ) + str(replies[0].form)


def test_everything_has_an_entry():
    assert set(TYPED) | set(PRESSED) == set(ACTIONS)
    assert all(len(TYPED[name]) >= len(it.meanings) for name, it in COMMANDS.items())


@pytest.mark.parametrize("action", [*TYPED, *PRESSED])
def test_who_may(prepared, table, action):
    template, arguments = prepared
    for words, allowed in (TYPED.get(action) or {arguments[action]: PRESSED[action]}).items():
        backups.copy_rows(template, table.database)
        before = stored(table.database)
        for who in ANYONE - allowed:
            (reply,) = run(table, who, action, words)
            assert not reply.ok, (who, words)
            assert [it.to for it in reply.messages] == [CALLER]
            assert "went wrong" not in reply.messages[0].text
            assert who == "gm" or "zq" in words or "zq" not in shown_to_caller([reply])
        assert stored(table.database) == before
        for who in allowed:
            backups.copy_rows(template, table.database)
            replies = run(table, who, action, words)
            assert all(reply.ok for reply in replies), (who, replies)
            if who != "gm":
                assert "zq" not in shown_to_caller(replies), who


@pytest.mark.parametrize(
    "action", sorted(it for it, who in PRESSED.items() if who != ANYONE and it != "table pasted")
)
def test_a_button_gives_another_games_gm_nothing_in_their_own_channel(prepared, table, action):
    template, arguments = prepared
    backups.copy_rows(template, table.database)
    before = stored(table.database)
    replies = run(table, "other-gm", action, arguments[action], channel="elsewhere")
    assert "zq" not in shown_to_caller(replies)
    assert stored(table.database) == before
    assert (
        action in (*PAGES, "peek", "table paste", "table row", "start check") or not replies[0].ok
    )


def test_a_button_works_only_in_its_own_server(prepared, table):
    template, arguments = prepared
    backups.copy_rows(template, table.database)
    asked = Request("r", Person("gm", "gm"), Place("2", "table"), "view", arguments["view"])
    assert not table.run(asked).ok


def test_autocomplete_offers_a_secret_only_to_the_gm(prepared, table):
    backups.copy_rows(prepared[0], table.database)

    def offering(word, who):
        typed = ("", "z", "l", "s", "o", "dex as ", "dex as l", "tables.")
        return {
            name
            for name in COMMANDS
            if any(word in str(table.runner.suggest(request(who, name, it))) for it in typed)
        }

    assert offering("zq", "gm") >= {"check", "char show", "lock set", "trap remove", "table"}
    assert offering("zq", "manager") == set()
    assert offering("Other", "manager") == {"game bind", "game delete"}
    for who in ("pete", "joe", "other-gm", "ex-gm"):
        assert offering("zq", who) == offering("Other", who) == set()
    assert offering("Joe", "pete") <= {"contest", "odds"}  # their examples
    assert "roll" not in offering("sly", "pete") | offering("petes", "joe")


def test_a_players_scope_holds_none_of_the_gms_names(prepared, table):
    backups.copy_rows(prepared[0], table.database)
    assert run(table, "gm", "gm add", "<@joe>")[0].ok  # whose character is now the opposition

    def names(who):
        run(table, who, "check", "dex 9")  # which parses the house rules
        with table.database.reading() as db:
            scope = scope_of(table.engine._context(db, request(who, "check", ""), writing=False))
            return str([scope.party(), scope.things(), scope.monsters(), scope.characters_like("")])

    assert "zq vault" in names("gm") and "Lord zq" in names("gm")
    assert "Pete" in names("pete")
    assert not [it for it in ("zq", "bat", "Joe") if it in names("pete")]
    assert not run(table, "gm", "whisper", "Joe psst")[0].ok


def test_a_file_is_not_even_parsed_for_someone_who_may_not_import_it(prepared, table):
    backups.copy_rows(prepared[0], table.database)
    (reply,) = run(table, "pete", "rules import", "contest: nonsense")
    assert "Only this game's GM" in reply.messages[0].text
