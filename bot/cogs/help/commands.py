"""/help, from the commands' declarations."""

from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import COMMANDS, Command, button, command
from bot.core.markup import code, lines, typed
from bot.core.reply import CALLER, Reply, say
from bot.core.topics import RECORDS, TOPICS
from rules.text.errors import Refusal
from rules.text.phrasing import did_you_mean
from rules.text.tidying import fold

_FIRST_STEPS = ("check", "char new", "pick", "roll", "gm claim")


def _subjects(*_: object) -> list[str]:
    return [*(topic.name for topic in TOPICS), *COMMANDS]


@command(
    "help",
    "Learn the commands",
    RECORDS,
    who=ANYONE,
    takes="A command or a topic",
    complete=_subjects,
)
def help_(context: Context, words: str = "") -> Reply:
    return _answer(words, replaces=False)


@button("help page", who=ANYONE)
def turn_to(context: Context, topic: str) -> Reply:
    return _answer(topic, replaces=True)


def _answer(subject: str, replaces: bool) -> Reply:
    buttons = (turn_to.button(topic.name, topic.name) for topic in TOPICS)
    return say(CALLER, _page(fold(subject).lstrip("/")), *buttons, replaces=replaces)


def _page(wanted: str) -> str:
    if not wanted:
        steps = (_entry(COMMANDS[name], most_examples=1) for name in _FIRST_STEPS)
        return lines("🎲 **rollunder** builds the target, shows its working and rolls.\n", *steps)
    for topic in TOPICS:
        commands = [it for it in COMMANDS.values() if it.topic == topic]
        if fold(topic.name) == wanted:
            entries = (_entry(it, most_examples=2) for it in commands)
            return lines(f"**{topic.name}.** {typed(topic.tip)}\n", *entries)
        if named := [it for it in commands if wanted in (it.name, it.name.partition(" ")[0])]:
            return lines(*(_entry(it, most_examples=5) for it in named), f"\n{typed(topic.tip)}")
    raise Refusal(f"There is no help on “{wanted}”. {did_you_mean(wanted, _subjects())}")


def _entry(declared: Command, most_examples: int) -> str:
    examples = declared.examples[:most_examples] or [""]
    typed_out = (code(f"/{declared.name} {words}".strip()) for words in examples)
    return lines(f"**{declared.about}**", *typed_out)
