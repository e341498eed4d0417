"""The fight's monsters in checks and saves: their hit dice, and their own saves."""

import re

from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core import wording
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import CALLER, Message, Reply
from bot.storage import fights
from bot.storage.records import Entry
from rules.game.check import roll_check
from rules.game.monster_saves import build_save
from rules.game.monsters import Group
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.phrasing import listed
from rules.text.tidying import tidy
from rules.words.check_line import parse_line
from rules.words.foe_names import (
    Opponent,
    find_monsters,
    may_name_a_foe,
    opposing,
    refuse_other_monsters,
)


def _groups(context: Context) -> tuple[Group, ...]:
    current = fights.current(context.db, context.game) if context.game_if_any else None
    return current[1].groups if current else ()


def opponent_in(context: Context, words: str) -> Opponent | None:
    """Find the monster in the fight that a line is against."""
    if context.rules.combat.attacks == "always_hit" or not may_name_a_foe(words):
        return None
    return opposing(tidy(words), _groups(context))


def monsters_save(context: Context, words: str) -> Reply | None:
    """Roll the saves of a GM's "spell as ghouls", if that names monsters in the fight."""
    said = re.search(r"(?i)\bas (?:the )?", words)
    groups = _groups(context) if said and context.is_gm else ()
    named = find_monsters(words[said.end() :], groups) if said else None
    if not (said and named and named.start == 0):
        return None
    if re.search(r"(?i)\bmorale\b", words.partition("#")[0]):
        morale = Offer(f"morale {words[said.end() :][: named.end]}", "Roll morale", "fight")
        raise Refusal("Morale is not a save.", morale)
    if named.numbers and re.match(r"[-–][0-9]", words[said.end() + named.end :]):
        raise Refusal("For several, write “orcs 1-3”. For a modifier, put a space before its sign.")
    refuse_other_monsters(words[said.end() + named.end :], groups)
    group, end = groups[named.group], said.end() + named.end
    with inside_line(before=f"{words[said.start() : end]},"):
        line = parse_line(f"{words[: said.start()]} {words[end:]}", context.rules, "save")
        savers = [
            it
            for it in group.monsters
            if it.number in named.numbers or not (named.numbers or it.is_down)
        ]
        checks = {
            group.name_of(it): build_save(line, group.kind, it, context.rules) for it in savers
        }
    if not checks:
        raise Refusal("Those are all down.")
    outcomes = {name: roll_check(check, context.dice) for name, check in checks.items()}
    first = next(iter(checks.values()))
    entries = tuple(
        Entry(
            None,
            name,
            "save",
            f"{it.total}, needed {it.check.target}",
            subject=first.subject,
            dice=str(first.dice),
            total=str(it.total),
            success=it.success,
        )
        for name, it in outcomes.items()
    )
    figures = lines(
        typed("; ".join(f"{it.who}: {it.summary}" for it in entries)), wording.notes(first.notes)
    )
    by_verdict = {
        saved: [name for name, it in outcomes.items() if it.success == saved]
        for saved in (True, False)
    }
    told = (
        f"{wording.icon(saved)} {typed(listed(names, most=50))}"
        for saved, names in by_verdict.items()
        if names
    )
    title = typed(f"{group.kind.name}: {first.subject}")
    heading, verdicts = f"👹 **{title}**", lines(*told)
    account = Account(title, lines(heading, wording.label(line.label), verdicts), ())
    part = GmPart(
        asides=(figures,),
        entries=entries,
        needs_settling=False,
        finding=lines(heading, verdicts) if line.secrecy else "",
        is_expected=False,
    )
    messages = publish(context, Roll((), account, line.secrecy, gm_part=part)).messages
    answer = () if line.secrecy else (Message(CALLER, figures, "secret"),)
    saves = {
        name: {"target": it.check.target, "total": it.total, "success": it.success}
        for name, it in outcomes.items()
    }
    return Reply((*answer, *messages), {"saves": saves})
