"""Odds, in words and pictures. These are the slow jobs that run outside the transaction."""

import os
from collections.abc import Mapping, Sequence
from functools import partial

from bot.cogs.checks import view
from bot.cogs.dice.view import reading
from bot.core.markup import dotted, lines, typed
from bot.core.reply import Audience, File, Message, Reply
from bot.core.wording import both_acs, label, notes, percent
from rules.dice.odds import Odds, odds_of
from rules.dice.source import FairDice
from rules.dice.tree import COMPARISONS, Statement
from rules.game.attacks import chance_to_hit
from rules.game.chances import CheckRecipe, spread_of
from rules.game.contest import Sides, final_chances, round_chances
from rules.game.ladder import rung_name
from rules.game.line import Edge
from rules.game.rule_values import Symbol
from rules.text.phrasing import clipped, signed
from rules.words.blows import Blow


def of_check(to: Audience, recipe: CheckRecipe, *more: str) -> Reply:
    """Give a check's chance, and a picture of it across the ladder."""
    check = recipe.check
    needs = f"Needs {view.bound(check)} on {view.dice_name(check)}"
    text = lines(
        dotted(f"📊 **{percent(check.chance)}**", typed(check.caption)),
        label(check.label),
        needs if check.automatic is None else "There is no roll.",
        typed(view.working(check)),
        *more,
        notes(check.notes),
    )
    files = (_ladder_chart(recipe),) if check.automatic is None else ()
    result = {"chance": check.chance, "target": check.target, "dice": str(check.dice)}
    return Reply((Message(to, text, files=files),), result)


def failure_table(chances: Mapping[str, Mapping[Symbol, float]]) -> str:
    rows = []
    for row, cells in chances.items():
        shown = (f"**{symbol}** {percent(chance)}" for symbol, chance in cells.items())
        rows.append(f"{typed(row.capitalize())}: {dotted(*shown)}")
    return lines(*rows)


def _ladder_chart(recipe: CheckRecipe) -> File:
    from bot.cogs.odds import charts

    check, spread = recipe.check, spread_of(recipe)
    levels = spread.levels
    names = {dice: f"{dice} {rung_name(dice, recipe.rules)}" for dice in spread.chances}
    names |= {dice: f"d{dice.sides}" for dice in names if dice.number == 1 and not dice.on_ladder}
    series = {names[dice]: row for dice, row in spread.chances.items()}
    if not spread.level_counts:
        chances = {name: row[0] for name, row in series.items()}
        chosen = names.get(check.dice, "")
        alt = ", ".join(f"{name} {percent(chance)}" for name, chance in chances.items())
        picture = charts.by_dice("Chance of success, by dice", chances, chosen)
        return File("odds.png", picture, f"Bar chart of the chance of success: {alt}.")
    alt = "; ".join(
        f"{name} from {percent(row[0])} to {percent(row[-1])}" for name, row in series.items()
    )
    picture = charts.by_level("Chance of success, by level", levels, series, check.level)
    alt = f"Chance of success at levels {levels[0]} to {levels[-1]}: {alt}."
    return File("odds.png", picture, alt)


def of_contest(to: Audience, names: Sequence[str], sides: Sides, rule: str) -> Reply:
    chances = final_chances(sides, rule)
    undecided = float(1 - sum(round_chances(sides, rule)))
    named = zip(names, chances, strict=True)
    text = lines(
        "📊 " + dotted(*(f"{typed(name)} **{percent(chance)}**" for name, chance in named)),
        label(dotted(*(side.label for side in sides))),
        f"By {rule.replace('_', ' ')}, in the end. A round decides nothing "
        f"{percent(undecided)} of the time.",
        *(
            f"{typed(name)}: {typed(view.working(side))}, on {view.dice_name(side)}"
            for name, side in zip(names, sides, strict=True)
        ),
        notes(dict.fromkeys(sides[0].notes + sides[1].notes)),
    )
    return Reply((Message(to, text),), {"chances": list(chances)})


def of_attack(to: Audience, blow: Blow, needed: Mapping[int, int], edge: Edge | None) -> Reply:
    """Give the chance to hit each of some ACs, and the average damage."""
    chances = {ac: chance_to_hit(face, edge) for ac, face in needed.items()}
    damage = blow.statement
    mean = odds_of(damage, FairDice(os.urandom)).mean
    text = lines(
        f"📊 **Attack at {signed(blow.bonus)}**" if needed else "📊 **Attacks always hit**",
        label(damage.note),
        *(
            f"AC {both_acs(ac)}: **{percent(it)}**, on {needed[ac]} or more"
            for ac, it in chances.items()
        ),
        f"Damage {typed(damage.text)}, average **{mean:.3g}**",
        notes(blow.notes),
    )
    result = {"chance": next(iter(chances.values()), 1.0)} if len(chances) <= 1 else {}
    return Reply((Message(to, text),), result | {"mean": mean})


def of_dice(to: Audience, statement: Statement) -> Reply:
    """Give an expression's range and mean, or a comparison's chance, with its distribution."""
    from bot.cogs.odds import charts

    odds = odds_of(statement, FairDice(os.urandom))
    ways = sum(odds.weights.values())
    chances = {total: weight / ways for total, weight in odds.weights.items()}
    test = statement.comparison
    wins = None
    if test and isinstance(test.against, int):
        wins = partial(_holds, test.sign, test.against)
    spread = _spread(odds)
    mean = f"**{odds.mean:,.2f}".rstrip("0").rstrip(".") + "**"
    if odds.chance is not None:
        head = f"{'About ' if odds.samples else ''}**{percent(odds.chance)}**"
    else:
        head = f"{'About average' if odds.samples else 'Average'} {mean}"
    text = lines(
        dotted(f"📊 {head}", typed(statement.text)),
        label(statement.note),
        spread.capitalize() + ("" if odds.chance is None else f", average {mean}"),
        notes([*reading(statement), *_caveats(odds, statement)]),
    )
    likeliest = max(chances, key=chances.__getitem__)
    alt = (
        f"Bar chart of the totals of {clipped(statement.text, 200)}: {spread}, most often "
        f"{likeliest}."
    )
    alt += " The winning totals are green." if wins else ""
    title = clipped(statement.text, 44).replace("…", "...")
    picture = File("odds.png", charts.distribution(title, chances, wins), alt)
    result: dict[str, object] = {"min": odds.lowest, "max": odds.highest, "mean": odds.mean}
    result |= {"exact": not odds.samples} | ({} if odds.chance is None else {"chance": odds.chance})
    return Reply((Message(to, text, files=(picture,)),), result)


def _holds(sign: str, against: int, total: int) -> bool:
    return COMPARISONS[sign](total, against)


def _spread(odds: Odds) -> str:
    if odds.lowest is None:
        return "without limit" if odds.highest is None else f"up to {odds.highest:,}"
    end = "upwards" if odds.highest is None else f"to {odds.highest:,}"
    return f"from {odds.lowest:,} {end}"


def _caveats(odds: Odds, statement: Statement) -> list[str]:
    caveats = []
    if statement.repeats > 1:
        caveats.append(f"These are the odds of each of the {statement.repeats} rolls.")
    if odds.samples:
        if odds.chance is None:
            error = f"{odds.mean_error:,.3g} on the average"
        else:
            error = f"{odds.chance_error * 100:.1f} points"
        caveats.append(
            f"Too large to work out exactly, so this is sampled from {odds.samples:,} rolls: "
            f"give or take {error}, 19 times in 20."
        )
    return caveats
