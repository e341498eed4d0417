"""The fight's monsters in checks and saves: their hit dice, and their own saves."""

from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, Message, Reply
from bot.core.scope import scope_of
from bot.storage.records import Entry
from rules.game.check import roll_check
from rules.game.monster_saves import build_save
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.phrasing import listed
from rules.words.check_line import SAVE_KINDS, CheckLine, SaveLine
from rules.words.check_words import type_the_words
from rules.words.grammar import grammar
from rules.words.known_names import monsters_in_prose
from rules.words.reading import Reading
from rules.words.scene import Monsters, Named, take_monsters
from rules.words.scope import Scope
from rules.words.slots import slot


def ask_about_monsters(context: Context, line: CheckLine) -> None:
    """Ask about "sneak behind the ogre", where the fight's ogre would be only a label."""
    reading = line.source
    if (
        line.foe
        or not (reading and reading.has("prose"))
        or context.rules.combat.attacks == "always_hit"
    ):
        return
    for word in monsters_in_prose(reading):
        offers = [
            reading.as_prose(word),
            reading.swap(word, f", vs {reading.typed(word)},", "Against it"),
        ]
        if context.is_gm and line.takes.name == "save":
            offers.append(reading.swap(word, f", as {reading.typed(word)},", "Its own save"))
        raise Doubt(f"Is this against {reading.quote(word)}, whose hit dice would count?", *offers)


@grammar("sorted", name="save", kinds=SAVE_KINDS, roller=False, mention=False)
class MonstersSave(SaveLine):
    savers: Named | None = slot(Monsters(), after=("as",), required=True)

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        return "as " in text.lower() and bool(scope.groups())

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        for at in (at for at, it in enumerate(reading.words) if it.value == "as"):
            reading.at = at + 1
            if named := take_monsters(reading):
                reading.words[at : reading.at] = [
                    reading.joined(reading.words[at], "monsters", named)
                ]
                break
        reading.at = 0
        if reading.has("monsters"):
            type_the_words(reading)
        return True


@meaning(who=GM)
def monsters_save(context: Context, words: MonstersSave) -> Reply:
    """Roll the saves of a GM's "spell as ghouls"."""
    named, reading, line = words.savers, words.source, words.as_line()
    assert named and reading
    if any("morale" in it.value.lower() for it in line.prose):
        raise Refusal(
            "Morale is not a save.",
            Offer(f"morale {Monsters().write(named)}", "Roll morale", "fight"),
        )
    for other in monsters_in_prose(reading):
        raise Refusal(
            f"{reading.quote(other)} would be left out. Name one kind of monster to a line.",
            reading.as_prose(other),
        )
    group = scope_of(context).groups()[named.group]
    savers = [
        it
        for it in group.monsters
        if it.number in named.numbers or not (named.numbers or it.is_down)
    ]
    checks = {group.name_of(it): build_save(line, group.kind, it, context.rules) for it in savers}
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
