"""/char import and /char export."""

from dataclasses import replace

from bot.cogs.characters import actors, view
from bot.cogs.characters.storing import store
from bot.core import wording
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, File, Message, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage import characters
from bot.storage.records import Character
from rules.game.house_rules import HouseRules
from rules.house.layers import defaults
from rules.party.members import Member, Party, read_party, write_party
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.phrasing import clipped, counted, listed
from rules.text.tidying import fold
from rules.words.mentions import without_mention


def party_file(members: list[Character], rules: HouseRules) -> File:
    """Write characters as a spreadsheet, each player's active one first."""
    ordered = sorted(members, key=lambda it: (it.player, not it.active))
    rows = [(it.sheet, f"{it.player_name} {person(it.player)}".strip()) for it in ordered]
    return File("characters.csv", write_party(rows, rules).encode("utf-8-sig"))


@command("char export", "Get characters as a spreadsheet", CHARACTERS, who=IN_A_GAME)
def export(context: Context) -> Reply:
    found = characters.listing(context.db, context.game, actors.whose(context))
    if not found:
        raise Refusal(f"There are no characters to export. {actors.HOW_TO_MAKE_ONE}")
    return Reply(
        (
            Message(
                CALLER,
                f"📜 {counted(len(found), 'character')}.",
                files=(party_file(found, context.stored_rules.rules or defaults().rules),),
            ),
        )
    )


def _read_file(context: Context, text: str) -> Party:
    """Parse the file, which needs no transaction."""
    game = context.game_if_any

    def is_in_use(name: str) -> bool:
        return bool(game and characters.any_sheet_has(context.db, game, name))

    return read_party(text, context.rules, is_in_use)


@command(
    "char import",
    "Read characters from a spreadsheet",
    CHARACTERS,
    who=IN_A_GAME,
    takes="A CSV file or a Markdown table, with a row for each character",
    read_file=_read_file,
)
def import_(context: Context, file: Party) -> Reply:
    party = file
    notes = [f"Ignored: {listed(party.ignored, most=12)}."] if party.ignored else []
    if party.noted:
        notes.append(f"Kept in the notes: {listed(party.noted, most=12)}.")
    pairs = _matched(context, party, notes)
    unlisted = (
        text
        for _, old, new in pairs
        for text in view.unlisted_remarks(old.sheet if old else None, new.sheet)
    )
    notes += list(dict.fromkeys(unlisted))[:5]
    changed = [(old, new) for _, old, new in pairs if old and old.sheet != new.sheet]
    if changed and not context.request.confirmed:
        rows = (
            f"**{typed(old.sheet.name)}**: "
            f"{typed(clipped(view.changes(old.sheet, new.sheet), 150))}"
            for old, new in changed[:10]
        )
        question = lines(
            f"This file changes {counted(len(changed), 'character')}. Nothing is imported yet.",
            *rows,
        )
        return ask_first(context, question, "Overwrite")
    for number, old, new in pairs:
        if not old or old.sheet != new.sheet:
            try:
                store(context, old, new)
            except Refusal as refusal:
                raise Refusal(f"Row {number}, column Name: {refusal.message}") from None
    added = sum(not old for _, old, _ in pairs)
    counts = f"{added} new, {len(changed)} changed, {len(pairs) - added - len(changed)} unchanged"
    names = listed((new.sheet.name for _, _, new in pairs), most=30)
    return say(CALLER, lines(f"📜 **Imported**: {counts}.", typed(names), wording.notes(notes)))


def _matched(
    context: Context, party: Party, notes: list[str]
) -> list[tuple[int, Character | None, Character]]:
    """Give each row's number, the character that it updates if any, and what that becomes."""
    players = characters.players(context.db, context.game) | {
        context.person.id: context.person.name
    }
    by_name = {fold(name): player for player, name in players.items()}
    strangers: dict[str, None] = {}
    pairs, rows = [], dict[tuple[str, str], int]()
    for member in party.members:
        player_name, player = without_mention(member.player)
        player = player or by_name.get(fold(player_name.lstrip("@")))
        if member.player and not (player and (context.is_gm or player == context.person.id)):
            strangers[player_name or member.player], player = None, None
        old = _namesake(context, member, player)
        player = old.player if old else player or context.person.id
        if (
            earlier := rows.setdefault((player, name_key(member.name)), member.number)
        ) != member.number:
            raise Refusal(
                f"Row {member.number}, column Name: {member.name} is also in row {earlier}."
            )
        sheet = party.sheet_for(member, old.sheet if old else None, context.rules)
        if old:
            new = replace(old, sheet=sheet)
        else:
            new = Character(
                context.new_id(), player, players.get(player) or player_name, False, sheet
            )
        pairs.append((member.number, old, new))
    if strangers and context.is_gm:
        notes.append(
            f"I don't know {listed(strangers, most=8)} yet, so their new characters are yours. "
            "Hand one over with /char set Joe @player."
        )
    elif strangers:
        notes.append("The Player column counts only when a GM imports, so these are all yours.")
    return pairs


def _namesake(context: Context, member: Member, player: str | None) -> Character | None:
    """Find the character that a row updates. A GM's row that names no player can be anyone's."""
    owner = player or (context.person.id if member.player else actors.whose(context))
    found = characters.with_keys(context.db, context.game, owner, [name_key(member.name)])
    if len(found) == 1:
        return found[0]
    return next((it for it in found if it.player == context.person.id), None)
