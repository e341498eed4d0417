"""/char import and /char export."""

from contextlib import closing
from functools import partial

from bot.cogs.characters import actors, importing
from bot.cogs.characters.storing import store_changes, write_changes
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.jobs import Job
from bot.core.markup import person
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, File, Message, Reply, say
from bot.core.scope import whose
from bot.core.topics import CHARACTERS
from bot.storage import characters
from bot.storage.database import Database
from bot.storage.records import Character, Entry
from rules.game.house_rules import HouseRules
from rules.house.layers import defaults
from rules.party.members import write_party
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import counted

_MOST_NAMESAKES = 2 * limits.PARTY_ROWS
_QUICK_PARTY = 20


def _party_file(name: str, members: list[Character], rules: HouseRules) -> File:
    """Write characters as a spreadsheet, each player's active one first."""
    ordered = sorted(members, key=lambda it: (it.player, not it.active))
    rows = [(it.sheet, f"{it.player_name} {person(it.player)}".strip()) for it in ordered]
    return File(name, write_party(rows, rules).encode("utf-8-sig"))


@command("char export", "Get characters as a spreadsheet", CHARACTERS, who=IN_A_GAME)
def export(context: Context) -> Reply:
    owner, rules = whose(context), context.stored_rules.rules or defaults().rules
    if not characters.count(context.db, context.game, owner):
        raise Refusal(f"There are no characters to export. {actors.HOW_TO_MAKE_ONE}")
    return Reply(later=partial(_exported, context.database.url, context.game, owner, rules))


def _exported(url: str, game: str, player: str | None, rules: HouseRules, part: int = 1) -> Reply:
    """Write as many characters as one file may hold, and leave the rest for a further job."""
    rows = limits.PARTY_ROWS
    with closing(Database(url)) as database, database.reading() as db:
        found = characters.listing(db, game, player, most=rows + 1, skip=(part - 1) * rows)
    found, rest = found[:rows], found[rows:]
    is_whole = part == 1 and not rest
    file = _party_file("characters.csv" if is_whole else f"characters-{part}.csv", found, rules)
    which = "" if is_whole else f", part {part}{'' if rest else ', the last'}"
    text = f"📜 {counted(len(found), 'character')}{which}."
    later = partial(_exported, url, game, player, rules, part + 1) if rest else None
    return Reply((Message(CALLER, text, files=(file,)),), later=later)


@command(
    "char import",
    "Read characters from a spreadsheet",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A CSV file or a Markdown table, with a row for each character",
)
def import_(context: Context, file: str) -> Reply:
    db, game, request = context.db, context.game, context.request
    context.check_rules()
    files = context.rule_files()
    is_quick = files.are_quick_to_read(file) and file.count("\n") <= _QUICK_PARTY
    keys = request.result_of(Job(importing.keys_in, (files, file), is_quick))
    owner = whose(context)
    namesakes = characters.unparsed_with_keys(db, game, owner, keys, _MOST_NAMESAKES)
    if len(namesakes) == _MOST_NAMESAKES:
        raise Refusal("Too many characters have these names. Import fewer at a time.")
    # A player's name may be a moment old, so a large import need not hold the writer for them.
    naming = Job(_players, (context.database.url, game))
    players = characters.players(db, game) if is_quick else request.result_of(naming)
    roster = importing.Roster(context.person, context.is_gm, players, namesakes)
    is_quick &= len(namesakes) <= _QUICK_PARTY
    plan = request.result_of(Job(importing.plan, (files, file, roster, context.new_id()), is_quick))
    if plan.question and not request.confirmed:
        return ask_first(context, plan.question, "Overwrite" if plan.overwrites else "Import")
    if len(plan.changes) <= limits.CHARACTERS:
        store_changes(context, plan.changes)
    else:  # only a GM can, and an entry for each would bury the game's rolls
        write_changes(context, plan.changes)
        summary = f"imported over {limits.CHARACTERS} sheets"
        context.note(Entry(context.person.id, context.person.name, "char", summary, subject="file"))
    return say(CALLER, plan.report)


def _players(url: str, game: str) -> dict[str, str]:
    with closing(Database(url)) as database, database.reading() as db:
        return characters.players(db, game)
