"""Character sheets."""

from collections.abc import Iterable, Iterator

from bot.core import wording
from bot.core.markup import code, dotted, lines, person, typed
from bot.storage.records import Character
from rules.game.finesse import attempt_setting, care_rows
from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import Sheet, casts_from, dropped_entries
from rules.game.target import CHECK, SAVE, Setting, build_check
from rules.text.errors import Refusal
from rules.text.phrasing import listed, signed
from rules.text.tidying import fold


def description(sheet: Sheet) -> str:
    """Give level, race, class and armour, as plain text."""
    level = "" if sheet.level is None else f"level {sheet.level}"
    armor = "no armour" if sheet.armor == "none" else sheet.armor
    return ", ".join(
        filter(None, (" ".join(filter(None, (level, sheet.race, sheet.calling))), armor))
    )


def facts(sheet: Sheet) -> dict[str, object]:
    """Give a sheet's values under the names that people know them by."""
    return {
        "name": sheet.name,
        "level": sheet.level,
        "class": sheet.calling,
        "race": sheet.race,
        "armour": sheet.armor,
        **{name.upper(): sheet.scores.get(name) for name in ATTRIBUTES},
        **{
            f"{item.attribute.upper()} from {item.name}": signed(item.bonus) for item in sheet.items
        },
    }


def changes(old: Sheet, new: Sheet) -> str:
    """Say what differs between two sheets, as plain text."""
    before, after = facts(old), facts(new)
    return ", ".join(
        f"{name} {'' if before.get(name) is None else f'{before[name]} → '}"
        f"{'none' if after.get(name) is None else after[name]}"
        for name in before | after
        if before.get(name) != after.get(name)
    )


def whole(sheet: Sheet, rules: HouseRules) -> str:
    """Show a sheet, with the target and the odds of each ability and save."""
    scores = [f"{name.upper()} **{sheet.scores.get(name, '–')}**" for name in ATTRIBUTES]
    items = (f"{it.name} ({it.attribute.upper()} {signed(it.bonus)})" for it in sheet.items)
    abilities, saves = list(_abilities(sheet, rules)), list(_saves(sheet, rules))
    dropped = [f"the {kind} “{name}”" for kind, name in dropped_entries(sheet, rules).items()]
    return lines(
        dotted(f"📜 **{typed(sheet.name)}**", typed(description(sheet))),
        dotted(*scores[:3]),
        dotted(*scores[3:]),
        f"🎒 {typed(', '.join(items))}" if sheet.items else "",
        _spells(sheet, rules),
        lines("\n**Abilities**", *abilities) if abilities else "",
        lines("\n**Saves**", *saves) if saves else "",
        f"Abilities and saves need a level: {code(f'/char set {sheet.name}, level 1')}"
        if sheet.level is None
        else "",
        f"⚠️ The house rules no longer have {typed(listed(dropped))}. Give another with "
        f"{code('/char set')}."
        if dropped
        else "",
    )


def _spells(sheet: Sheet, rules: HouseRules) -> str:
    first = casts_from(sheet, rules)
    if first is None:
        return ""
    return (
        "✨ Casts spells"
        if (sheet.level or 0) >= first
        else f"✨ No spells yet: casts from level {first}"
    )


def _target(line: Line, sheet: Sheet, rules: HouseRules, setting: Setting) -> str:
    try:
        check = build_check(line, sheet, rules, setting)
    except Refusal:
        return ""
    return f"**{wording.number(check.target)}** ({wording.percent(check.chance)})"


def _abilities(sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    own = {
        rules.named["class"].get(fold(sheet.calling or "")),
        rules.named["race"].get(fold(sheet.race or "")),
    }
    by_target: dict[str, list[str]] = {}
    for task, owners in rules.specialists.items():
        if own.intersection(owners) and sheet.level is not None:
            target = _target(Line(task=task), sheet, rules, CHECK)
            by_target.setdefault(
                target or f"needs {rules.tasks[task].attribute.upper()}:", []
            ).append(task)
    yield from (
        f"{target} {typed(', '.join(tasks))}"
        for target, tasks in sorted(by_target.items(), key=lambda it: it[0].startswith("needs"))
    )
    quickest = care_rows(rules)[0]
    for name, command in (("lock", "/pick"), ("trap", "/disarm")):
        line, setting = Line(task=rules.checked_task(name)), attempt_setting(name, quickest, rules)
        is_own = line.task and own.intersection(rules.specialists[line.task])
        if is_own and (target := _target(line, sheet, rules, setting)):
            yield f"{target} {code(command)}, on {setting.dice}"


def _saves(sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    for attribute in ATTRIBUTES:
        if target := _target(Line(attribute=attribute), sheet, rules, SAVE):
            threats = [threat for threat, used in rules.saves.items() if used == attribute]
            yield f"{target} {attribute.upper()}" + (
                f": {typed(', '.join(threats))}" if threats else ""
            )


def listing(found: Iterable[Character], with_players: bool) -> str:
    """List characters, marking the active ones."""
    rows = (
        dotted(
            f"▶️ **{typed(it.sheet.name)}** (active)"
            if it.active
            else f"▫️ **{typed(it.sheet.name)}**",
            typed(description(it.sheet)),
            person(it.player) if with_players else "",
        )
        for it in found
    )
    return lines(*rows)
