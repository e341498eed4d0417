"""Character sheets."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cogs.characters.hp_line import Change
from bot.core import wording
from bot.core.markup import code, dotted, lines, person, small, typed
from bot.core.wording import notes, number
from bot.storage.records import Character
from rules.dice.roller import Rolled
from rules.game.advancement import Gain
from rules.game.finesse import attempt_setting, care_rows
from rules.game.house_rules import HouseRules
from rules.game.ladder import usual_dice
from rules.game.line import Line
from rules.game.sheet import (
    FIELDS,
    Sheet,
    casts_from,
    dropped_entries,
    listed_as,
    shield_of,
    written,
)
from rules.game.target import CHECK, SAVE, Setting, build_check
from rules.text.errors import Refusal
from rules.text.phrasing import listed, signed
from rules.words.sheet_grammar import NewSheet

_FORMS = {
    "ac": "AC **{}**",
    "armor_points": "Armour **{}**",
    "weapon": "🗡️ {}",
    "gold": "{} gp",
    "xp": "{} XP",
}
_SHOWN_ELSEWHERE = (
    *("classes", "race", "level", "armor", "shield", "retainer", "absence"),
    *("hp", "max_hp", "items", "notes"),
)


def description(sheet: Sheet) -> str:
    """Give level, race, class and armour, as plain text."""
    level = "" if sheet.level is None else f"level {written(sheet, 'level')}"
    who = " ".join(filter(None, (level, sheet.race, "/".join(sheet.classes))))
    armor = "no armour" if sheet.armor == "none" else str(written(sheet, "armor") or "")
    flags = (shield_of(sheet), "retainer" if sheet.retainer else "", sheet.absence)
    return ", ".join(filter(None, (who, armor, *flags)))


def _facts(sheet: Sheet) -> dict[str, object]:
    fields = {it.heading: written(sheet, it.name) for it in FIELDS if it.name != "items"}
    scores = {name.upper(): score for name, score in sheet.scores.items()}
    items = {f"{it.attribute.upper()} from {it.name}": signed(it.bonus) for it in sheet.items}
    return {"name": sheet.name, **fields, **scores, **items}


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


def would_change(heading: str, old: Sheet, new: Sheet, player: str | None) -> str:
    played = f"for {person(player)}, who can then read the sheet" if player else ""
    return dotted(heading, typed(changes(old, new)) or "no change", played)


def would_change_hp(names: Sequence[str], change: Change) -> str:
    who = f"**{typed(listed(names, most=8))}**"
    if change.figures:
        now, full = change.figures
        return f"Set {who} to {number(now)}{f'/{full}' if full else ''} hit points"
    if not change.amount:
        return f"Show the hit points of {who}"
    amount = typed(change.amount.text)
    return {
        1: f"Heal {who} by {amount}",
        -1: f"Take {amount} hit points from {who}",
        0: f"Ask what {amount} does to {who}",
    }[change.sign]


def remarks(line: NewSheet, old: Sheet | None, new: Sheet) -> str:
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


def rolled_score(attribute: str, score: int, rolled: Rolled) -> str:
    faces = (
        f"~~{face}~~" if place in dropped else str(face)
        for thrown, dropped, _, _ in rolled.throws
        for place, face in enumerate(thrown)
    )
    return f"{attribute.upper()} **{score}** ({', '.join(faces)})"


def gain(gained: Gain | None, sheet: Sheet) -> str:
    if not gained:
        return ""
    rolled = f"🎲 **{gained.points}** on {gained.dice}" if gained.dice else f"**+{gained.points}**"
    return dotted(wording.hit_points(sheet), rolled)


def whole(sheet: Sheet, rules: HouseRules) -> str:
    """Show a sheet, with the target and the odds of each ability and save."""
    scores = [f"{name.upper()} **{sheet.scores.get(name, '–')}**" for name in rules.attributes]
    unused = [
        f"{it.upper()} {score}" for it, score in sheet.scores.items() if it not in rules.attributes
    ]
    items = (f"{it.name} ({it.attribute.upper()} {signed(it.bonus)})" for it in sheet.items)
    abilities, saves = list(_abilities(sheet, rules)), list(_saves(sheet, rules))
    return lines(
        dotted(f"📜 **{typed(sheet.name)}**", typed(description(sheet))),
        *(dotted(*scores[start : start + 3]) for start in range(0, len(scores), 3)),
        f"Kept from other rules: {typed(', '.join(unused))}" if unused else "",
        _standing(sheet),
        f"🎒 {typed(', '.join(items))}" if sheet.items else "",
        f"📝 {typed(sheet.notes)}" if sheet.notes else "",
        _spells(sheet, rules),
        lines("\n**Abilities**", *map(small, abilities)) if abilities else "",
        lines("\n**Saves**", *map(small, saves)) if saves else "",
        *_gaps(sheet, rules),
    )


def _standing(sheet: Sheet) -> str:
    """Show the hit points, then each field that has no place of its own on the card."""
    parts = [wording.hit_points(sheet)]
    for field in FIELDS:
        if field.name not in _SHOWN_ELSEWHERE and (value := written(sheet, field.name)) is not None:
            form = _FORMS.get(field.name, f"{field.heading.capitalize()} **{{}}**")
            shown = f"{value:,}".replace("-", "−") if isinstance(value, int) else typed(value)
            parts.append(form.format(shown))
    return dotted(*parts)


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
    if check.automatic is False:
        return ""
    target = f"**{wording.number(check.target)}{'+' * check.rolls_high}**"
    is_usual = setting.dice or check.dice == usual_dice(rules, setting.save)
    return f"{target}{'' if is_usual else f' on {check.dice}'} ({wording.percent(check.chance)})"


def _abilities(sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    own = {listed_as(name, rules) for name in (*sheet.classes, sheet.race) if name}
    by_target: dict[str, list[str]] = {}
    by_missing_score: dict[str, list[str]] = {}
    careful = _careful_targets(sheet, rules, own)
    for task, owners in rules.specialists.items():
        if own.intersection(owners) and sheet.level is not None and task not in careful:
            if target := _target(Line(task=task), sheet, rules, CHECK):
                by_target.setdefault(target, []).append(task)
            elif attribute := rules.attribute_of(rules.tasks[task]):
                missing = f"needs {attribute.upper()}:"
                by_missing_score.setdefault(missing, []).append(task)
    for head, tasks in (by_target | by_missing_score).items():
        yield f"{head} {typed(', '.join(tasks))}"
    yield from careful.values()


def _careful_targets(sheet: Sheet, rules: HouseRules, own: set[str | None]) -> dict[str, str]:
    """Word the targets of /pick and /disarm, by the tasks whose plain checks they replace."""
    quickest, targets = care_rows(rules)[0], {}
    for name, command in (("lock", "/pick"), ("trap", "/disarm")):
        task, setting = rules.checked_task(name), attempt_setting(name, quickest, rules)
        if not task or rules.tasks[task].dice or own.isdisjoint(rules.specialists[task]):
            continue
        if target := _target(Line(task=task), sheet, rules, setting):
            targets[task] = f"{target} {code(command)}, on {setting.dice}"
    return targets


def _saves(sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    own_way = [
        name for name, it in rules.saves.items() if it.scores or it.dice or it.roll != "usual"
    ]
    for threat in own_way:
        if target := _target(Line(threat=threat), sheet, rules, SAVE):
            yield f"{target} {typed(threat)}"
    for attribute in () if own_way and len(own_way) == len(rules.saves) else rules.attributes:
        if target := _target(Line(attribute=attribute), sheet, rules, SAVE):
            threats = [
                name
                for name, it in rules.saves.items()
                if rules.attribute_of(it) == attribute and name not in own_way
            ]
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
