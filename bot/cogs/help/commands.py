"""/help, from the commands' declarations."""

from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import COMMANDS, Command, button, command
from bot.core.markup import code, dotted, lines, small, typed
from bot.core.reply import CALLER, Reply, say
from bot.core.topics import RECORDS, TOPICS
from rules.game.house_rules import HouseRules
from rules.house.layers import defaults
from rules.text.errors import Offer, Refusal
from rules.text.names import name_key
from rules.text.phrasing import closest
from rules.text.tidying import fold
from rules.words.grammar import form_of
from rules.words.vocabulary import stem

_EVERYWHERE = {"and", "the", "thi", "you", "your", "for", "its", "one", "not", "wha", "what"}
_FIRST_STEPS = ("start", "check", "char new", "pick", "roll", "gm claim")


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
    return _answer(context, words, replaces=False)


@button("help page", who=ANYONE)
def turn_to(context: Context, topic: str) -> Reply:
    return _answer(context, topic, replaces=True)


def _answer(context: Context, subject: str, replaces: bool) -> Reply:
    rules = context.stored_rules.rules or defaults().rules
    buttons = (turn_to.button(topic.name, topic.name) for topic in TOPICS)
    return say(CALLER, _page(fold(subject).lstrip("/"), rules), *buttons, replaces=replaces)


def _page(wanted: str, rules: HouseRules) -> str:
    if not wanted:
        steps = (_entry(COMMANDS[name], rules, most_examples=1) for name in _FIRST_STEPS)
        return lines("🎲 **rollunder** builds the target, shows its working and rolls.\n", *steps)
    for topic in TOPICS:
        commands = [it for it in COMMANDS.values() if it.topic == topic]
        if fold(topic.name) == wanted:
            entries = (_entry(it, rules, most_examples=2) for it in commands)
            return lines(f"**{topic.name}.** {typed(topic.tip)}\n", *entries)
        if named := [it for it in commands if wanted in (it.name, it.name.partition(" ")[0])]:
            return lines(
                *(lines(_entry(it, rules, most_examples=5), _parts(it)) for it in named),
                f"\n{typed(topic.tip)}",
            )
    if likely := _likely(wanted):
        return lines(*(_entry(it, rules, most_examples=2) for it in likely))
    topics = (Offer(topic.name, topic.name, quiet=True) for topic in TOPICS)
    raise Refusal(f"There is no help on “{wanted}”. Choose a topic.", *topics)


def _likely(question: str) -> list[Command]:
    """List the commands whose names and descriptions share most with a question."""
    near = closest(question, COMMANDS, cutoff=0.8) or ""

    def shared_words(declared: Command) -> int:
        words = {stem(it) for it in name_key(f"{declared.name} {declared.about}").split()}
        return sum(len(word) > 2 and word in f"{question} {near}" for word in words - _EVERYWHERE)

    ranked = sorted(COMMANDS.values(), key=shared_words, reverse=True)
    return [it for it in ranked[:4] if shared_words(it)]


def _entry(declared: Command, rules: HouseRules, most_examples: int) -> str:
    examples = declared.examples_in(rules)[:most_examples] or [""]
    typed_out = (code(f"/{declared.name} {words}".strip()) for words in examples)
    return lines(f"**{declared.about}**", *typed_out)


def _parts(declared: Command) -> str:
    """List what a command's line can hold, from its grammar."""
    forms = (form for it in declared.meanings for form in form_of(it.grammar))
    parts = dotted(*map(code, dict.fromkeys(forms)))
    return small(f"In any order: {parts}") if parts else ""
