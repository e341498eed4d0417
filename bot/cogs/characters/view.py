"""Character sheets."""

from collections.abc import Iterable, Iterator

from bot.core import wording
from bot.core.markup import code, dotted, lines, person, typed
from bot.core.wording import notes, number
from bot.storage.records import Character
from rules.game.finesse import attempt_setting, care_rows
from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import FIELDS, Sheet, casts_from, dropped_entries, listed_as, written
from rules.game.target import CHECK, SAVE, Setting, build_check
from rules.text.errors import Refusal
from rules.text.phrasing import listed, signed
from rules.words.sheet_line import SheetLine


def description(sheet: Sheet) -> str:
    """Give level, race, class and armour, as plain text."""
    level = "" if sheet.level is None else f"level {written(sheet, 'level')}"
    who = " ".join(filter(None, (level, sheet.race, "/".join(sheet.classes))))
    armor = "no armour" if sheet.armor == "none" else str(written(sheet, "armor") or "")
    flags = ("shield" if sheet.shield else "", "retainer" if sheet.retainer else "", sheet.absence)
    return ", ".join(filter(None, (who, armor, *flags)))


def _facts(sheet: Sheet) -> dict[str, object]:
    fields = {it.heading: written(sheet, it.name) for it in FIELDS if it.name != "items"}
    items = {f"{it.attribute.upper()} from {it.name}": signed(it.bonus) for it in sheet.items}
    return {"name": sheet.name, **fields, **items}


def changes(old: Sheet, new: Sheet) -> str:
    """Say what differs between two sheets, as plain text."""
    before, after = _facts(old), _facts(new)
    differences = []
    for name in before | after:
        was, now = before.get(name), after.get(name)
        if was != now:
            arrow = "" if was is None else f"{was} → "
            differences.append(f"{name} {arrow}{'none' if now is None else now}")
    return ", ".join(differences)


def remarks(line: SheetLine, old: Sheet | None, new: Sheet) -> str:
    """Say which of a line's words were not counted, became notes, or name no known class."""
    said = list(line.remarks)
    if noted := line.amendment.notes:
        said.append(f"Kept in the notes: {'; '.join(noted)}.")
    return notes([*said, *unlisted_remarks(old, new)])


def unlisted_remarks(old: Sheet | None, new: Sheet) -> list[str]:
    """Say how a GM adds each class or race that is new to a sheet, and to the house rules."""
    return [
        f"The house rules have no {name}, so it has no abilities. A GM can add it: /rules set "
        f"{'classes' if name in new.classes else 'races'} {name} listen, climb"
        for name in new.unlisted
        if not (old and name in old.unlisted)
    ]


def whole(sheet: Sheet, rules: HouseRules) -> str:
    """Show a sheet, with the target and the odds of each ability and save."""
    scores = [f"{name.upper()} **{sheet.scores.get(name, '–')}**" for name in ATTRIBUTES]
    items = (f"{it.name} ({it.attribute.upper()} {signed(it.bonus)})" for it in sheet.items)
    abilities, saves = list(_abilities(sheet, rules)), list(_saves(sheet, rules))
    return lines(
        dotted(f"📜 **{typed(sheet.name)}**", typed(description(sheet))),
        dotted(*scores[:3]),
        dotted(*scores[3:]),
        _standing(sheet),
        f"🎒 {typed(', '.join(items))}" if sheet.items else "",
        f"📝 {typed(sheet.notes)}" if sheet.notes else "",
        _spells(sheet, rules),
        lines("\n**Abilities**", *abilities) if abilities else "",
        lines("\n**Saves**", *saves) if saves else "",
        *_gaps(sheet, rules),
    )


def _standing(sheet: Sheet) -> str:
    return dotted(
        wording.hit_points(sheet),
        "" if sheet.ac is None else f"AC **{number(sheet.ac)}**",
        f"🗡️ {typed(sheet.weapon)}" if sheet.weapon else "",
        "" if sheet.gold is None else f"{sheet.gold:,} gp",
        "" if sheet.xp is None else f"{sheet.xp:,} XP",
    )


def _gaps(sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    if sheet.level is None:
        yield f"Abilities and saves need a level: {code(f'/char set {sheet.name}, level 1')}"
    if dropped := [f"the {kind} “{name}”" for name, kind in dropped_entries(sheet, rules).items()]:
        yield (
            f"⚠️ The house rules no longer have {typed(listed(dropped))}. Give another with "
            f"{code('/char set')}."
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
    own = {listed_as(name, rules) for name in (*sheet.classes, sheet.race) if name}
    by_target: dict[str, list[str]] = {}
    by_missing_score: dict[str, list[str]] = {}
    for task, owners in rules.specialists.items():
        if own.intersection(owners) and sheet.level is not None:
            if target := _target(Line(task=task), sheet, rules, CHECK):
                by_target.setdefault(target, []).append(task)
            else:
                missing = f"needs {rules.tasks[task].attribute.upper()}:"
                by_missing_score.setdefault(missing, []).append(task)
    for head, tasks in (by_target | by_missing_score).items():
        yield f"{head} {typed(', '.join(tasks))}"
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
