"""A sheet with menus that roll from it."""

from bot.cogs.characters import actors, view
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import OBSOLETE, button
from bot.core.markup import lines, person
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, Field, Form, Menu, Message, Reply
from bot.storage.records import Character
from rules.game.house_rules import HouseRules
from rules.game.sheet import Sheet, listed_as
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import tidy

_LONGEST = 40  # of a name, so that it fits in a button's id


def _choices(sheet: Sheet, rules: HouseRules) -> dict[str, dict[str, tuple[str, str]]]:
    """For each menu, map its labels to a command and its words. Own abilities come first."""
    own = {listed_as(name, rules) for name in (*sheet.classes, sheet.race) if name}
    tasks = sorted(rules.tasks, key=lambda it: own.isdisjoint(rules.specialists[it]))
    careful = {"pick a lock": ("pick", ""), "disarm a trap": ("disarm", "")}
    plain = (rules.checked_task("lock"), rules.checked_task("trap"))
    return {
        "Abilities": careful | {it: ("check", it) for it in tasks if it not in plain},
        "Saves": {f"save vs {it}": ("save", it) for it in rules.saves},
        "Attributes": {it.upper(): ("check", it) for it in rules.attributes},
    }


def message(character: Character, rules: HouseRules, remarks: str = "") -> Message:
    menus = []
    for heading, choices in _choices(character.sheet, rules).items():
        fitting = [it for it in choices.items() if len(it[1][1]) <= _LONGEST][: limits.CHOICES]
        options = tuple(roll.button(label, character.id, *line) for label, line in fitting)
        menus += [Menu(heading, options)] if options else []
    more = ask_for_more.button("With a modifier or a foe", character.id)
    text = lines(view.whole(character.sheet, rules), remarks and f"\n{remarks}")
    return Message(CALLER, text, controls=(*menus, more))


def _character(context: Context, character_id: str) -> Character:
    return actors.with_id(context, character_id, "That is no character that you can use.")


def _its_user(context: Context, character_id: str, *_: object) -> None:
    IN_A_GAME(context)
    _character(context, character_id)


@button("sheet roll", who=_its_user)
def roll(context: Context, character_id: str, command: str, words: str) -> Reply:
    character = _character(context, character_id)
    if command not in ("check", "save", "pick", "disarm"):
        raise Refusal(OBSOLETE)
    if character.active and character.player == context.person.id:
        return run_as_typed(context, command, words)
    whose = f'as "{character.sheet.name}" {person(character.player)}'
    return run_as_typed(context, command, f"{whose}, {words}".rstrip(", "))


def _likeliest(context: Context, character_id: str) -> dict[str, tuple[str, str]]:
    """Give as many rolls as one menu holds: the attributes, and a share of the rest."""
    abilities, saves, attributes = _choices(
        _character(context, character_id).sheet, context.rules
    ).values()
    room = limits.CHOICES - len(attributes)
    some = list(abilities.items())[: max(room // 2, room - len(saves))]
    return attributes | dict(some) | dict(list(saves.items())[: room - len(some)])


@button("sheet more", who=_its_user, opens_form=True)
def ask_for_more(context: Context, character_id: str) -> Reply:
    labels = tuple(_likeliest(context, character_id))
    fields = (
        Field("What is rolled", labels[0], choices=labels),
        Field("With, such as: +2, or vs 3hd", ""),
    )
    return Reply(form=Form("Roll with more", roll_with_more.button("Roll", character_id), fields))


@button("sheet more typed", who=_its_user)
def roll_with_more(context: Context, character_id: str) -> Reply:
    label, more = context.request.answers
    command, words = _likeliest(context, character_id).get(label, ("check", label))
    return roll.handler(context, character_id, command, f"{words}, {tidy(more)}".strip(", "))
