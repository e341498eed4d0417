"""/fight: starting one, joining it, the GM's figures, and its end."""

from dataclasses import replace

from bot.cogs.dungeon.time import FIGHT_THEM
from bot.cogs.fights import gm_view, orders, view
from bot.cogs.fights.card import END, FIGURES, Ongoing, redraw
from bot.cogs.fights.initiative import roll_round
from bot.cogs.secrets.settling import game_of_secret, gm_copy, in_its_channel, load_secret
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines
from bot.core.meanings import meaning
from bot.core.prompts import offer_buttons
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.scope import scope_of
from bot.core.topics import FIGHTS
from bot.storage import cards, fights, secrets
from bot.storage.records import Fight
from rules.game.fight import Foe, experience
from rules.game.monsters import Group, Kind, Monster, roll_hit_points, rolled_total
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import monster_key
from rules.text.phrasing import closest
from rules.words.foes_line import FoesLine
from rules.words.reader import read
from rules.words.stat_line import StatLine, from_the_rules, kind_of


def _would_join(context: Context, line: FoesLine) -> str:
    kinds = ((it, _known(context, it)) for it in line.foes)
    return gm_view.would_join(
        [(it.count, kind_of(it, known, context.rules, needs_ac=False)) for it, known in kinds],
        context.rules,
    )


@meaning(who=GM, preview=lambda *_: "End the fight")
def _end_by_line(context: Context, line: orders.End) -> Reply:
    return _end(Ongoing.needed(context), replaces=False)


@meaning(who=GM, preview=_would_join)
def _join_by_line(context: Context, line: FoesLine) -> Reply:
    return _join(context, line)


@command(
    "fight",
    "Start or join a fight, or see its card",
    FIGHTS,
    who=IN_A_GAME,
    takes="GM: 3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9, or a pasted stat line, or end",
    examples=["", "3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9", "2 ghouls"],
    patterns=["3 bandits, {monster}", "2 bandits"],
    also=[
        _end_by_line,
        orders.roll_next_round,
        orders.roll_morale,
        orders.send_away,
        orders.forget,
        _join_by_line,
    ],
)
def fight(context: Context, line: orders.Show) -> Reply:
    return Reply((Ongoing.needed(context).message(),))


def _join(context: Context, typed_line: FoesLine) -> Reply:
    rules, earlier = context.rules, Ongoing.if_any(context)
    empty = Fight(each=rules.initiative == "each", foes=(), label="")
    ongoing = earlier or Ongoing(context, context.new_id(), empty)
    added: list[Foe] = []
    for line in typed_line.foes:
        kind = _kind(context, line, typed_line.text)
        added += _add(ongoing, kind, _hit_points(ongoing, kind, line))
    if not added:
        raise Refusal("Name the monsters.", Offer("3 ghouls hd 2 ac 6"))
    ongoing.save()
    reply = Reply((ongoing.message(),)) if earlier else roll_round(ongoing, ongoing.fight)
    groups = [ongoing.fight.groups[at] for at in sorted({foe.place for foe in added})]
    aside = gm_view.set_aside([part for line in typed_line.foes for part in line.set_aside])
    # The private answer comes first, or Discord would show the stat line above the card.
    answer = Message(CALLER, lines(gm_view.figures(groups, rules), aside), "secret")
    foes = [
        {
            "name": group.name_of(monster),
            "hd": group.kind.dice,
            "hp": monster.hp,
            "ac": group.kind.ac if rules.combat.attacks == "checks" else group.kind.defence(rules),
            "damage": list(group.kind.attacks(rules)),
            "morale": group.kind.morale or rules.combat.morale,
        }
        for _, group, monster in added
    ]
    return Reply((answer, *reply.messages), {**reply.result, "foes": foes})


def _known(context: Context, line: StatLine) -> Kind | None:
    """Return the monster whose figures a line changes. One with hit dice and AC stands alone."""
    key, rules = monster_key(line.name), context.rules
    if "dice" in line.stats and "ac" in line.stats:
        return None
    if known := fights.remembered(context.db, context.game, key):
        return known
    printed = {monster_key(name): stats for name, stats in rules.monsters.items()}
    if key in printed:
        return from_the_rules(line.name, printed[key], rules)
    if not line.stats and (guess := closest(key, scope_of(context).monsters())):
        again = Offer(f"{line.count or ''} {guess}".strip(), guess)
        raise Refusal(
            f"I don't know “{line.name}”. Did you mean “{guess}”? Or give its figures.", again
        )
    return None


def _kind(context: Context, line: StatLine, words: str) -> Kind:
    """Return a line's monster, and remember any new figures."""
    db, game, key, known = context.db, context.game, monster_key(line.name), _known(context, line)
    kind = kind_of(line, known, context.rules, words)
    is_only_this_time = known and line.stats.keys() <= {"hit_points"}
    if line.stats and not is_only_this_time:
        if len({*fights.keys(db, game), key}) > limits.MONSTERS_KNOWN:
            raise Refusal(
                f"A game can remember {limits.MONSTERS_KNOWN} monsters. "
                "“/fight forget” and a name makes room."
            )
        fights.remember(db, game, key, kind)
    return kind


def _hit_points(ongoing: Ongoing, kind: Kind, line: StatLine) -> list[int]:
    context = ongoing.context
    count = len(line.points) or rolled_total(line.count or "1", context.dice)
    room = limits.MONSTERS - sum(len(group.monsters) for group in ongoing.fight.groups)
    if not 1 <= count <= room:
        raise Refusal(
            f"A fight can have from 1 to {limits.MONSTERS} monsters, and there is room for {room}."
        )
    return line.points or [roll_hit_points(kind, context.rules, context.dice) for _ in range(count)]


def _add(ongoing: Ongoing, kind: Kind, points: list[int]) -> list[Foe]:
    """Add monsters to the group of their name, and return them."""
    groups, key = ongoing.fight.groups, monster_key(kind.name)
    namesakes = ((at, it) for at, it in enumerate(groups) if monster_key(it.kind.name) == key)
    place, group = next(namesakes, (len(groups), Group(kind, ())))
    if replace(group.kind, name="", hit_points="") != replace(kind, name="", hit_points=""):
        raise Refusal(
            f"This fight's {group.kind.name} has other figures. Give these another name, or /undo."
        )
    new = [Monster(number, hp, hp) for number, hp in enumerate(points, len(group.monsters) + 1)]
    group = replace(group, kind=kind, monsters=(*group.monsters, *new))
    ongoing.put(place, group)
    return [Foe(place, group, monster) for monster in new]


@button(FIGHT_THEM, who=GM, game_of=game_of_secret, style="danger", did="started a fight")
def fight_wanderers(context: Context, secret_id: str, place: int) -> Reply:
    secret = load_secret(context.db, secret_id)
    if place >= len(secret.things) or not secret.things[place]:
        raise Refusal("Those have already joined the fight.")
    with inside_line(command="fight"):
        reply = _join(context, read(FoesLine, secret.things[place], scope_of(context)))
    left = tuple("" if at == place else it for at, it in enumerate(secret.things))
    buttons = tuple(it for it in secret.buttons if it[2] != str(place))
    settled = secret.settled or (None if any(left) else "done")
    secret = replace(secret, things=left, buttons=buttons, settled=settled)
    secrets.save(context.db, secret)
    messages = (gm_copy(secret, replaces=True), *reply.messages)
    return in_its_channel(secret, replace(reply, messages=messages))


@button(FIGURES, who=GM)
def figures(context: Context, card: str) -> Reply:
    groups = Ongoing.behind(context, card).fight.groups
    return say(CALLER, gm_view.figures(groups, context.rules), tone="secret")


@button(END, who=GM, did="ended a fight", redraw=redraw)
def end(context: Context, card: str) -> Reply:
    return _end(Ongoing.behind(context, card), replaces=True)


def _end(ongoing: Ongoing, replaces: bool) -> Reply:
    context, fight = ongoing.context, ongoing.fight
    cards.delete(context.db, ongoing.card, Fight)
    fallen, every = experience(fight.groups, context.rules)
    over = Message(TABLE, view.ending(fight), replaces=replaces)
    if not every:
        return Reply((over,), {"xp": 0})
    offers = [Offer(f"{fallen} xp", "Award", "award")] if fallen else []
    offers += [Offer(f"{every} xp", "Award for all", "award")] if every > fallen else []
    buttons = tuple(offer_buttons(context, offers, stay=True))
    worth = Message(CALLER, gm_view.worth(fallen, every), "secret", buttons)
    return Reply((over, worth), {"xp": fallen})
