"""Odds, in words and pictures. These are the slow jobs that run outside the transaction."""

import os
from dataclasses import dataclass, replace
from functools import partial

from bot.cogs.checks import view
from bot.cogs.dice.view import reading
from bot.core.markup import dotted, lines, typed
from bot.core.reply import Audience, File, Message, Reply
from rules.dice.odds import Odds, odds_of
from rules.dice.source import FairDice
from rules.dice.tree import COMPARISONS, Statement
from rules.game.check import Check
from rules.game.contest import Sides, final_chances, round_chances
from rules.game.house_rules import HouseRules
from rules.game.ladder import D20, rung
from rules.game.line import Line
from rules.game.sheet import Sheet
from rules.game.target import Setting, build_check
from rules.text.phrasing import clipped

_LEVELS_SHOWN = 12
_MOST_RUNGS = 8


@dataclass(frozen=True, slots=True)
class Question:
    """A check whose odds are wanted, with what is needed to build it at other levels and dice."""

    check: Check
    line: Line
    sheet: Sheet | None
    rules: HouseRules
    setting: Setting


def of_check(to: Audience, question: Question, *more: str) -> Reply:
    """Give a check's chance, and a picture of it across the ladder."""
    check = question.check
    needs = f"Needs **{view.number(check.target)}** or less on {view.dice_name(check)}"
    text = lines(
        dotted(
            f"📊 **{view.percent(check.chance)}**",
            typed(check.caption),
        ),
        view.label(check.label),
        needs if check.automatic is None else "There is no roll.",
        typed(view.working(check)),
        *more,
        view.notes(check.notes),
    )
    files = (_ladder_chart(question),) if check.automatic is None else ()
    result = {"chance": check.chance, "target": check.target, "dice": str(check.dice)}
    return Reply((Message(to, text, files=files),), result)


def _ladder_chart(question: Question) -> File:
    from bot.cogs.odds import charts

    rules, check = question.rules, question.check
    rungs = sorted({number: name for name, number in rules.ladder.items()}.items())[:_MOST_RUNGS]
    kinds = {"d20": D20} | {f"{number}d6 {name}": rung(number) for number, name in rungs}
    first = max(1, (check.level or 1) - _LEVELS_SHOWN // 2)
    levels = range(first, first + _LEVELS_SHOWN)
    setting = replace(question.setting, eased=False)
    line = replace(question.line, harder=0, rolled=None)
    built = {
        name: [
            build_check(replace(line, level=level, dice=dice), question.sheet, rules, setting)
            for level in levels
        ]
        for name, dice in kinds.items()
    }
    series = {name: [it.chance for it in row] for name, row in built.items()}
    if built["d20"][0].target == built["d20"][-1].target:
        chances = {name: row[0] for name, row in series.items()}
        chosen = next((name for name, dice in kinds.items() if dice == check.dice), "")
        alt = ", ".join(f"{name} {view.percent(chance)}" for name, chance in chances.items())
        picture = charts.by_dice("Chance of success, by dice", chances, chosen)
        return File("odds.png", picture, f"Bar chart of the chance of success: {alt}.")
    alt = "; ".join(
        f"{name} from {view.percent(row[0])} to {view.percent(row[-1])}"
        for name, row in series.items()
    )
    picture = charts.by_level("Chance of success, by level", levels, series, check.level)
    return File(
        "odds.png", picture, f"Chance of success at levels {levels[0]} to {levels[-1]}: {alt}."
    )


def of_contest(to: Audience, names: tuple[str, str], sides: Sides, rule: str) -> Reply:
    """Give each side's chance of winning in the end."""
    chances = final_chances(sides, rule)
    undecided = float(1 - sum(round_chances(sides, rule)))
    text = lines(
        "📊 "
        + dotted(
            *(
                f"{typed(name)} **{view.percent(chance)}**"
                for name, chance in zip(names, chances, strict=True)
            )
        ),
        view.label(dotted(*(side.label for side in sides))),
        f"By {rule.replace('_', ' ')}, in the end. A round decides nothing "
        f"{view.percent(undecided)} of the time.",
        *(
            f"{typed(name)}: {typed(view.working(side))}, on {view.dice_name(side)}"
            for name, side in zip(names, sides, strict=True)
        ),
        view.notes(dict.fromkeys(sides[0].notes + sides[1].notes)),
    )
    return Reply((Message(to, text),), {"chances": list(chances)})


def of_dice(to: Audience, statement: Statement) -> Reply:
    """Give an expression's range and mean, or a comparison's chance, with its distribution."""
    from bot.cogs.odds import charts

    odds = odds_of(statement, FairDice(os.urandom))
    ways = sum(odds.weights.values())
    chances = {total: weight / ways for total, weight in odds.weights.items()}
    test = statement.comparison
    wins = (
        partial(_holds, test.sign, test.against) if test and isinstance(test.against, int) else None
    )
    spread = _spread(odds)
    mean = f"average **{odds.mean:,.2f}".rstrip("0").rstrip(".") + "**"
    head = mean.capitalize() if odds.chance is None else f"**{view.percent(odds.chance)}**"
    text = lines(
        dotted(
            f"📊 {'About ' + head.replace('Av', 'av') if odds.samples else head}",
            typed(statement.text),
        ),
        view.label(statement.note),
        spread.capitalize() + ("" if odds.chance is None else f", {mean}"),
        view.notes([*reading(statement), *_caveats(odds, statement)]),
    )
    likeliest = max(chances, key=chances.__getitem__)
    alt = (
        f"Bar chart of the totals of {clipped(statement.text, 200)}: {spread}, most often "
        f"{likeliest}."
    )
    alt += " The winning totals are green." if wins else ""
    picture = File(
        "odds.png",
        charts.distribution(clipped(statement.text, 44).replace("…", "..."), chances, wins),
        alt,
    )
    result: dict[str, object] = {"min": odds.lowest, "max": odds.highest, "mean": odds.mean}
    result |= {"exact": not odds.samples} | ({} if odds.chance is None else {"chance": odds.chance})
    return Reply((Message(to, text, files=(picture,)),), result)


def _holds(sign: str, against: int, total: int) -> bool:
    return COMPARISONS[sign](total, against)


def _spread(odds: Odds) -> str:
    if odds.lowest is None:
        return "without limit" if odds.highest is None else f"up to {odds.highest:,}"
    return f"from {odds.lowest:,} " + (
        "upwards" if odds.highest is None else f"to {odds.highest:,}"
    )


def _caveats(odds: Odds, statement: Statement) -> list[str]:
    caveats = (
        [f"These are the odds of each of the {statement.repeats} rolls."]
        if statement.repeats > 1
        else []
    )
    if odds.samples:
        error = (
            f"{odds.mean_error:,.3g} on the average"
            if odds.chance is None
            else f"{odds.chance_error * 100:.1f} points"
        )
        caveats.append(
            f"Too large to work out exactly, so this is sampled from {odds.samples:,} rolls: "
            f"give or take {error}, 19 times in 20."
        )
    return caveats
