"""/help."""

from bot.catalog import COMMANDS, TOPICS, Command
from bot.core.context import Context
from bot.core.markup import code, lines, typed
from bot.core.reply import CALLER, Button, Message, Reply
from bot.core.request import Request
from rules.text.errors import Refusal
from rules.text.phrasing import did_you_mean
from rules.text.tidying import fold

_FIRST_STEPS = ("check", "char new", "pick", "roll", "gm claim")
_BUTTONS = tuple(Button(topic.name, "help page", topic.name) for topic in TOPICS)


def _entry(command: Command, most_examples: int) -> str:
    examples = command.examples[:most_examples] or ("",)
    return lines(
        f"**{command.about}**", *(code(f"/{command.name} {words}".strip()) for words in examples)
    )


def _page(wanted: str) -> str:
    if not wanted:
        steps = (_entry(COMMANDS[name], 1) for name in _FIRST_STEPS)
        return lines("🎲 **rollunder** builds the target, shows its working and rolls.\n", *steps)
    for topic in TOPICS:
        named = [it for it in topic.commands if wanted in (it.name, it.name.partition(" ")[0])]
        if fold(topic.name) == wanted:
            return lines(
                f"**{topic.name}.** {typed(topic.tip)}\n", *(_entry(it, 2) for it in topic.commands)
            )
        if named:
            return lines(*(_entry(it, 5) for it in named), f"\n{typed(topic.tip)}")
    known = [*(topic.name for topic in TOPICS), *COMMANDS]
    raise Refusal(f"There is no help on “{wanted}”. {did_you_mean(wanted, known)}")


def help_(context: Context, request: Request) -> Reply:
    """Show the first steps, a topic or a command."""
    text = _page(fold(request.words).lstrip("/"))
    return Reply((Message(CALLER, text, buttons=_BUTTONS, replaces=request.action == "help page"),))
