"""Declaring a command, a button or a form, beside the function that answers it.

Discord's cogs, the terminal, /help and the permission test all read these declarations.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias

from bot.core.access import Who
from bot.core.context import Context
from bot.core.meanings import Describe, Meaning, answer
from bot.core.reply import Button, ButtonStyle, Message, Reply
from bot.core.scope import scope_of
from bot.core.topics import Topic
from bot.storage import journal
from bot.storage.connection import Db
from rules.game.house_rules import HouseRules
from rules.text.errors import Refusal
from rules.text.values import frozen
from rules.words.examples import filled, is_usual
from rules.words.grammar import Grammar, phrases_of
from rules.words.mentions import channel_in, person_in, role_in

P = ParamSpec("P")
Handler: TypeAlias = Callable[..., Reply]
Completer: TypeAlias = Callable[[Context, str], Iterable[str]]  # gives phrases that may come next
Redraw: TypeAlias = Callable[[Context, str], Message | None]

OBSOLETE = "That button no longer does anything."
TAKEN_BACK = "That has been taken back with /undo."
# A handler's parameter is named for the kind of option that it takes.
_READERS: dict[str, Callable[[str], str | None]] = {
    "words": str,
    "person": person_in,
    "role": role_in,
    "channel": channel_in,
}


@frozen
class Command:
    """A slash command, which has at most one option."""

    name: str
    about: str
    topic: Topic
    who: Who
    handler: Handler
    option: str | None  # "words", "person", "role", "channel" or "file"
    is_optional: bool
    takes: str  # the option's description
    examples: Sequence[str]
    patterns: Sequence[str]  # examples for other games, with the blanks of rules.words.examples
    complete: Completer | None
    meanings: Sequence[Meaning] = ()  # none, if its handler reads the words itself
    opens_form = False

    def run(self, context: Context, words: str) -> Reply:
        """Check who is asking, then answer."""
        self.who(context)
        if self.meanings:
            return answer(context, self.meanings, words)
        if self.option == "file":  # the words are its name
            return self.handler(context, context.request.upload)
        if self.option:
            return self.handler(context, _READERS[self.option](words))
        return self.handler(context)

    def examples_in(self, rules: HouseRules) -> Sequence[str]:
        return (
            filled(self.patterns, rules) if self.patterns and not is_usual(rules) else self.examples
        )

    def button(self, label: str, words: str) -> Button:
        """Give a button that runs this command with some short words."""
        return Button(label, self.name, words)


@dataclass(frozen=True)
class Press(Generic[P]):
    """What a button, a menu's option or a submitted form does."""

    name: str  # in the ids of messages already sent, so it must never change
    who: Who
    handler: Handler
    parameters: tuple[inspect.Parameter, ...]
    style: ButtonStyle
    game_of: Callable[[Db, str], str] | None
    opens_form: bool
    did: str  # for /undo, after the presser's name
    redraw: Redraw | None  # posts its card again after an undo

    def button(self, label: str, /, *arguments: P.args, **_: P.kwargs) -> Button:
        """Give a button that passes these arguments to the handler. Anyone can read them."""
        return Button(label, self.name, ":".join(map(str, arguments)), self.style)

    def run(self, context: Context, packed: str) -> Reply:
        """Move to the button's game, check who pressed it, then answer."""
        arguments = self._unpacked(packed)
        # Every stored id starts with that of the request that made it.
        if journal.was_undone(context.db, packed.partition(":")[0].partition(".")[0]):
            raise Refusal(TAKEN_BACK)
        if self.game_of:
            context.visit(self.game_of(context.db, arguments[0]))
        self.who(context, *arguments)
        return self.handler(context, *arguments)

    def _unpacked(self, packed: str) -> list[Any]:
        parts = packed.split(":", len(self.parameters) - 1)
        if any(it.default is it.empty for it in self.parameters[len(parts) :]):
            raise Refusal(OBSOLETE)
        try:
            return [it.annotation(part) for it, part in zip(self.parameters, parts, strict=False)]
        except ValueError:
            raise Refusal(OBSOLETE) from None


COMMANDS: dict[str, Command] = {}
GROUPS: dict[str, str] = {}  # the description of each group of subcommands
ACTIONS: dict[str, Command | Press[...]] = {}


def group(name: str, about: str) -> None:
    """Declare a group of subcommands, such as the "char" of /char new."""
    GROUPS[name] = about


def command(
    name: str,
    about: str,
    topic: Topic,
    *,
    who: Who,
    takes: str = "",
    examples: Sequence[str] = (),
    patterns: Sequence[str] = (),
    complete: Completer | None = None,
    preview: Describe | None = None,
    also: Sequence[Meaning] = (),
) -> Callable[[Handler], Command]:
    """Declare a command. If its handler takes a `line`, that parameter's type is its grammar.

    `preview` says what such a line would do, and `also` lists the command's other meanings. With an
    empty example, or none, a line can be left out.
    """

    def declare(handler: Handler) -> Command:
        option = next(iter(_parameters(handler)), None)
        is_optional = not option or option.default is not option.empty
        meanings = []
        if option and option.name == "line":
            meanings = [Meaning(option.annotation, handler, who, preview), *also]
            is_optional = not examples or "" in examples
        declared = Command(
            name=name,
            about=about,
            topic=topic,
            who=who,
            handler=handler,
            option="words" if meanings else option.name if option else None,
            is_optional=is_optional,
            takes=takes,
            examples=list(filter(None, examples)) or ([""] if is_optional else []),
            patterns=patterns,
            complete=complete
            or (completer(*(it.grammar for it in meanings)) if meanings else None),
            meanings=meanings,
        )
        _register(declared)
        COMMANDS[name] = declared
        return declared

    return declare


def completer(*grammars: type[Grammar]) -> Completer:
    """Complete the words of some grammars."""

    def complete(context: Context, typed: str) -> list[str]:
        scope = scope_of(context)
        return [phrase for it in grammars for phrase in phrases_of(it, scope, typed)]

    return complete


def button(
    name: str,
    *,
    who: Who,
    style: ButtonStyle = "secondary",
    game_of: Callable[[Db, str], str] | None = None,
    opens_form: bool = False,
    did: str = "pressed a button",
    redraw: Redraw | None = None,
) -> Callable[[Callable[Concatenate[Context, P], Reply]], Press[P]]:
    """Declare a button, or the submitting of a form. Its arguments are each a str or an int.

    One that can be pressed in a DM needs `game_of`, to find its game from its first argument.
    One that opens a form only reads, since a form must be the first answer and cannot queue.
    """

    def declare(handler: Callable[Concatenate[Context, P], Reply]) -> Press[P]:
        declared: Press[P] = Press(
            name, who, handler, _parameters(handler), style, game_of, opens_form, did, redraw
        )
        _register(declared)
        return declared

    return declare


def opens_form(action: str) -> bool:
    """Say whether an action is answered with a form."""
    return action in ACTIONS and ACTIONS[action].opens_form


def _parameters(handler: Handler) -> tuple[inspect.Parameter, ...]:
    _context, *others = inspect.signature(handler).parameters.values()
    return tuple(others)


def _register(action: Command | Press[...]) -> None:
    if ACTIONS.setdefault(action.name, action) is not action:
        raise ValueError(f"{action.name} is declared twice")
