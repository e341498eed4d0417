"""Working out what a party's file would change. It is a job, so it touches no database."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import view
from bot.cogs.characters.storing import Change
from bot.core import wording
from bot.core.markup import code, lines, person, typed
from bot.core.request import Person
from bot.storage.characters import Unparsed, parsed
from bot.storage.records import Character
from rules.game.house_rules import HouseRules
from rules.house.files import RuleFiles
from rules.party.members import Member, Party, names_in, read_party
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.phrasing import clipped, counted, listed
from rules.text.tidying import fold
from rules.words.mentions import without_mention


class Roster(NamedTuple):
    """Who imports, and all of the game that a file's rows could concern."""

    caller: Person
    is_gm: bool
    players: dict[str, str]  # their names, by their ids
    namesakes: list[Unparsed]


class Plan(NamedTuple):
    changes: list[Change]
    question: str  # to be confirmed first, if there is one
    overwrites: bool
    report: str


def keys_in(files: RuleFiles, text: str) -> list[str]:
    return [name_key(name) for name in names_in(text, files.house().rules)]


def plan(files: RuleFiles, text: str, roster: Roster, id_prefix: str) -> Plan:
    rules, namesakes = files.house().rules, list(map(parsed, roster.namesakes))
    party = read_party(text, rules, {it.sheet.armor for it in namesakes})
    matcher = _Matcher(roster, namesakes, party, rules)
    pairs = [matcher.pair(member, f"{id_prefix}.{member.number}") for member in party.members]
    unlisted = (
        remark
        for old, new in pairs
        for remark in view.unlisted_remarks(old.sheet if old else None, new.sheet)
    )
    notes = [
        f"Ignored: {listed(party.ignored, most=12)}." if party.ignored else "",
        f"Kept in the notes: {listed(party.noted, most=12)}." if party.noted else "",
        matcher.about_strangers(),
        *list(dict.fromkeys(unlisted))[:5],
    ]
    changes = [Change.between(old, new) for old, new in pairs if not old or old.sheet != new.sheet]
    changed = [it for it in changes if not it.is_arriving]
    added, unchanged = len(changes) - len(changed), len(pairs) - len(changes)
    report = lines(
        f"📜 **Imported**: {added} new, {len(changed)} changed, {unchanged} unchanged.",
        typed(listed((new.sheet.name for _, new in pairs), most=30)),
        wording.notes(filter(None, notes)),
    )
    question = lines(_changes(changed) if changed else "", *_twins(pairs, namesakes)[:5])
    return Plan(
        changes, question and f"Nothing is imported yet.\n{question}", bool(changed), report
    )


def _twins(
    pairs: list[tuple[Character | None, Character]], namesakes: list[Character]
) -> list[str]:
    """Warn of each new character whose name another has, since a hand-over may be meant."""
    in_the_file = {old.id for old, _ in pairs if old}
    others = {name_key(it.sheet.name): it for it in namesakes if it.id not in in_the_file}
    return [
        f"This gives {person(new.player)} a new **{typed(new.sheet.name)}**, and "
        f"{person(other.player)} keeps theirs. To hand one over, cancel and use "
        f"{code(f'/char set {other.sheet.name} @player')} first."
        for old, new in pairs
        if not old and (other := others.get(name_key(new.sheet.name)))
    ]


def _changes(changed: list[Change]) -> str:
    rows = (
        f"**{typed(it.character.sheet.name)}**: {typed(clipped(it.summary, 150))}"
        for it in changed[:10]
    )
    heading = f"This file changes {counted(len(changed), 'character')}."
    return lines(heading, *rows)


class _Matcher:
    """Finds each row's player, and the character that it updates."""

    def __init__(
        self, roster: Roster, namesakes: list[Character], party: Party, rules: HouseRules
    ) -> None:
        self._caller, self._is_gm = roster.caller.id, roster.is_gm
        self._party, self._rules = party, rules
        self._players = roster.players | {roster.caller.id: roster.caller.name}
        self._by_name = {fold(name): player for player, name in self._players.items()}
        self._namesakes: dict[str, list[Character]] = {}
        for character in namesakes:
            self._namesakes.setdefault(name_key(character.sheet.name), []).append(character)
        self._rows: dict[tuple[str, str], int] = {}
        self._strangers: dict[str, None] = {}

    def pair(self, member: Member, new_id: str) -> tuple[Character | None, Character]:
        """Give the character that a row updates, if any, and what that becomes."""
        player_name, player = without_mention(member.player)
        player = player or self._by_name.get(fold(player_name.lstrip("@")))
        is_a_stranger = member.player and not (player and (self._is_gm or player == self._caller))
        player = None if is_a_stranger else player
        old = self._namesake(member, player)
        if is_a_stranger and not (self._is_gm and old and old.player != self._caller):
            self._strangers[player_name or member.player] = None
        player = old.player if old else player or self._caller
        earlier = self._rows.setdefault((player, name_key(member.name)), member.number)
        if earlier != member.number:
            raise Refusal(
                f"Row {member.number}, column Name: {member.name} is also in row {earlier}."
            )
        sheet = self._party.sheet_for(member, old.sheet if old else None, self._rules)
        if old:
            return old, replace(old, sheet=sheet)
        return None, Character(
            new_id, player, self._players.get(player) or player_name, False, sheet
        )

    def _namesake(self, member: Member, player: str | None) -> Character | None:
        """Find the character that a row updates. A GM's with no known player can be anyone's."""
        found = self._namesakes.get(name_key(member.name), [])
        if len(found) == 1 and not player:
            return found[0]
        return next((it for it in found if it.player == (player or self._caller)), None)

    def about_strangers(self) -> str:
        if not self._strangers:
            return ""
        if not self._is_gm:
            return "The Player column counts only when a GM imports, so these are all yours."
        return (
            f"I don't know {listed(self._strangers, most=8)} yet, so their new characters are "
            "yours. Hand one over with /char set Joe @player."
        )
