"""Locking, and data whose time is up."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.core.request import Person, Place, Request
from bot.storage import housekeeping, servers
from bot.storage.housekeeping import DAY


def test_concurrent_writers_lose_no_update(database):
    def increment(_):
        with database.writing() as db:
            server = servers.lock(db, "1")
            servers.save(db, replace(server, gm_role=str(int(server.gm_role or 0) + 1)))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increment, range(100)))
    with database.reading() as db:
        assert servers.find(db, "1").gm_role == "100"


def test_a_servers_data_goes_thirty_days_after_removal_unless_it_returns(table):
    def act(server, action, words=""):
        person, place = Person("7", "Kay"), Place(server, "9", has_bot=server != "5")
        return table.run(Request(f"{server}{action}{table.time}", person, place, action, words))

    def days_pass(days, present):
        table.time += days * DAY
        with table.database.writing() as db:
            housekeeping.reconcile(db, present, str.isdecimal, table.time)
            while housekeeping.sweep(db, table.time):
                pass
            return [server for server in "12345" if servers.find(db, server)]

    table("/char new Joe, str 14")
    for server in "12345":
        act(server, "char new", "Kay, str 9")
    assert days_pass(1, present={"1"}) == ["1", "2", "3", "4", "5"]
    assert days_pass(29, present={"1", "2"}) == ["1", "2", "3", "4", "5"]
    act("4", "check", "str")
    assert days_pass(1, present={"1", "2"}) == ["1", "2", "4", "5"]
    assert days_pass(90, present={"1", "2"}) == ["1", "2", "4", "5"]  # these have the commands
    assert [act(server, "char show").ok for server in "23"] == [True, False]
    assert table("/check str").result["target"] == 14


def test_erasing_from_a_dm_covers_every_server(table):
    def act(number, server, action, words="", **more):
        return table.run(
            Request(str(number), Person("7", "Kay"), Place(server, "9"), action, words, **more)
        )

    for number, server in enumerate("12"):
        act(number, server, "char new", "Kay, str 9")
    act(3, None, "roll", "d20")
    act(4, None, "privacy erase", confirmed=True)
    assert not any(act(5 + int(server), server, "char show").ok for server in "12")
    assert act(8, None, "luck").result == {}
