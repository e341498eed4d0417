"""/fight: starting one, joining it, the GM's figures, and its end."""

from dataclasses import replace

from bot.cogs.dungeon.time import FIGHT_THEM
from bot.cogs.fights import gm_view, nerve, view
from bot.cogs.fights.card import END, FIGURES, Ongoing, redraw
from bot.cogs.fights.initiative import roll_round
from bot.cogs.secrets.settling import game_of_secret, gm_copy, in_its_channel, load_secret
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines, typed
from bot.core.prompts import offer_buttons, run_as_typed
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.topics import FIGHTS
from bot.storage import cards, fights, secrets
from bot.storage.records import Fight
from rules.game.monsters import Group, Kind, Monster, roll_hit_points, rolled_total
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import closest, counted
from rules.words.fight_line import read_order
from rules.words.foe_names import monster_key
from rules.words.stat_line import StatLine, from_the_rules, kind_of, read_monsters


def _known_names(context: Context, typed: str = "") -> list[str]:
    if not (context.game_if_any and context.is_gm):
        return []
    return [
        *fights.keys(context.db, context.game),
        *context.rules.monsters,
        "end",
        "morale",
        "flee",
    ]


@command(
    "fight",
    "Start or join a fight, or see its card",
    FIGHTS,
    who=IN_A_GAME,
    takes="GM: 3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9, or a pasted stat line, or end",
    examples=["3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9", "2 ghouls"],
    patterns=["3 bandits, {monster}", "2 bandits"],
    complete=_known_names,
)
def fight(context: Context, words: str = "") -> Reply:
    ongoing = Ongoing.if_any(context)
    if not words.strip():
        return Reply((_needed(ongoing).message(),))
    GM(context)
    kind, names = read_order(words)
    if kind == "join":
        return _join(context, names, ongoing)
    if kind == "forget":
        return _forget(context, names)
    if kind == "end":
        return _end(_needed(ongoing), replaces=False)
    return (nerve.roll_morale_of if kind == "morale" else nerve.send_away)(_needed(ongoing), names)


def _needed(ongoing: Ongoing | None) -> Ongoing:
    if not ongoing:
        raise Refusal("No fight is on. The GM starts one with /fight 3 ghouls hd 2 ac 6.")
    return ongoing


def _join(context: Context, words: str, ongoing: Ongoing | None) -> Reply:
    rules, is_new = context.rules, not ongoing
    ongoing = ongoing or Ongoing(
        context, context.new_id(), Fight(rules.initiative == "each", (), "")
    )
    read, added = read_monsters(words, rules), []
    for line in read:
        kind = _kind(context, line, words)
        added += [
            (kind, name, it) for name, it in _add(ongoing, kind, _hit_points(ongoing, kind, line))
        ]
    if not added:
        raise Refusal("Name the monsters.", Offer("3 ghouls hd 2 ac 6"))
    ongoing.save()
    reply = roll_round(ongoing, ongoing.fight) if is_new else Reply((ongoing.message(),))
    groups = [it for it in ongoing.fight.groups if any(it.kind == kind for kind, _, _ in added)]
    aside = gm_view.set_aside([part for line in read for part in line.set_aside])
    # The private answer comes first, or Discord would show the stat line above the card.
    answer = Message(CALLER, lines(gm_view.figures(groups, rules), aside), "secret")
    foes = [
        {
            "name": name,
            "hd": kind.dice,
            "hp": it.hp,
            "ac": kind.ac if rules.combat.attacks == "checks" else kind.defence(rules),
            "damage": list(kind.attacks(rules)),
            "morale": kind.morale or rules.combat.morale,
        }
        for kind, name, it in added
    ]
    return Reply((answer, *reply.messages), {**reply.result, "foes": foes})


def _kind(context: Context, line: StatLine, words: str) -> Kind:
    """Give a line's monster, and remember any new figures."""
    db, game, rules, key = context.db, context.game, context.rules, monster_key(line.name)
    known = remembered = fights.remembered(db, game, key)
    for name, stats in () if known else rules.monsters.items():
        if monster_key(name) == key:
            known = from_the_rules(line.name, stats, rules)
    if not (known or line.stats) and (guess := closest(key, _known_names(context))):
        again = Offer(f"{line.count or ''} {guess}".strip(), guess)
        raise Refusal(
            f"I don't know “{line.name}”. Did you mean “{guess}”? Or give its figures.", again
        )
    # A line with its own hit dice is a whole monster, and not a change to the last of its name.
    kind = kind_of(
        line, None if "dice" in line.stats and "ac" in line.stats else known, rules, words
    )
    is_only_this_time = known and line.stats.keys() <= {"hit_points"}
    if line.stats and not is_only_this_time:
        if not remembered and len(fights.keys(db, game)) >= limits.MONSTERS_KNOWN:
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


def _add(ongoing: Ongoing, kind: Kind, points: list[int]) -> list[tuple[str, Monster]]:
    """Add monsters to the group of their name. Give each with what it is called."""
    groups = ongoing.fight.groups
    keys = [monster_key(it.kind.name) for it in groups]
    place = keys.index(monster_key(kind.name)) if monster_key(kind.name) in keys else len(groups)
    group = groups[place] if place < len(groups) else Group(kind, ())
    if replace(group.kind, name="", hit_points="") != replace(kind, name="", hit_points=""):
        raise Refusal(
            f"This fight's {group.kind.name} has other figures. Give these another name, or /undo."
        )
    new = [Monster(number, hp, hp) for number, hp in enumerate(points, len(group.monsters) + 1)]
    ongoing.put(place, group := replace(group, kind=kind, monsters=(*group.monsters, *new)))
    return [(group.name_of(it), it) for it in new]


def _forget(context: Context, name: str) -> Reply:
    if not fights.forget(context.db, context.game, monster_key(name)):
        raise Refusal(f"This game remembers no “{name}”.")
    return say(CALLER, f"**{typed(name)}** is forgotten.")


@button(FIGHT_THEM, who=GM, game_of=game_of_secret, style="danger", did="started a fight")
def fight_wanderers(context: Context, secret_id: str, place: int) -> Reply:
    secret = load_secret(context.db, secret_id)
    if place >= len(secret.things) or not secret.things[place]:
        raise Refusal("Those have already joined the fight.")
    reply = run_as_typed(context, "fight", secret.things[place])
    left = tuple("" if at == place else it for at, it in enumerate(secret.things))
    buttons = tuple(it for it in secret.buttons if it[2] != str(place))
    secret = replace(
        secret,
        things=left,
        buttons=buttons,
        settled=secret.settled or (None if any(left) else "done"),
    )
    secrets.save(context.db, secret)
    return in_its_channel(
        secret, replace(reply, messages=(gm_copy(secret, replaces=True), *reply.messages))
    )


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
    worths = [
        (it.state == "down", group.kind.worth(context.rules))
        for group in fight.groups
        for it in group.monsters
    ]
    fallen, every = sum(xp for is_down, xp in worths if is_down), sum(xp for _, xp in worths)
    heading = f"⚔️ **The fight is over**, after {counted(fight.round, 'round')}"
    over = Message(TABLE, lines(heading, *map(view.group_line, fight.groups)), replaces=replaces)
    if not every:
        return Reply((over,), {"xp": 0})
    offers = [Offer(f"{fallen} xp", "Award", "award")] if fallen else []
    offers += [Offer(f"{every} xp", "Award for all", "award")] if every > fallen else []
    text = f"⭐ The fallen are worth **{fallen:,} XP**" + (
        f", and all of them **{every:,}**." if every > fallen else "."
    )
    return Reply(
        (over, Message(CALLER, text, "secret", tuple(offer_buttons(context, offers, stay=True)))),
        {"xp": fallen},
    )
