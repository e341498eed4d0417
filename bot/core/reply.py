"""What an action answers: messages as data, each with its audience."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import TypeAlias

from bot.storage import records
from bot.storage.connection import Db
from rules.text.values import frozen

Tone: TypeAlias = records.Tone
ButtonStyle: TypeAlias = records.ButtonStyle


@frozen
class Table:
    """Everyone in a channel: where the request came from, unless another is named."""

    channel: str | None = None


@frozen
class Caller:
    """Only the person who acted."""


@frozen
class Player:
    """Only this person."""

    id: str


@frozen
class GmChannel:
    """Where a game's hidden results go, as long as no player can read it."""

    id: str
    players: tuple[str, ...]
    is_shared: bool  # known to be the players' too
    stand_in: "Button | None"  # posted alone if a player can read it; without one, DMs are used


@frozen
class GMs:
    """A game's GMs: in their channel if they have one, and otherwise one by one."""

    server: str
    ids: tuple[str, ...]
    channel: GmChannel | None = None


Audience: TypeAlias = Table | Caller | Player | GMs
TABLE, CALLER = Table(), Caller()


@frozen
class Button:
    """A button. Anyone who sees it can read its action and argument."""

    label: str
    action: str
    argument: str = ""
    style: ButtonStyle = "secondary"


@frozen
class Row:
    """Buttons that start a row of their own."""

    buttons: tuple[Button, ...]


@frozen
class Menu:
    """A select menu. Picking an option presses that button."""

    placeholder: str
    buttons: tuple[Button, ...]


@frozen
class Beside:
    """A button that stands beside a passage of its message's text, where that can be done."""

    passage: str
    button: Button

    @property
    def buttons(self) -> tuple[Button, ...]:
        return (self.button,)


Control: TypeAlias = Button | Row | Menu | Beside


@frozen
class File:
    """An attachment. One with alt text is a picture."""

    name: str
    content: bytes
    alt: str = ""


@frozen
class Message:
    """Text in the markup of bot.core.markup."""

    to: Audience
    text: str
    tone: Tone = "plain"
    controls: tuple[Control, ...] = ()
    files: tuple[File, ...] = ()
    brief: str = ""  # the part to keep on screen if the text is too long
    replaces: bool = False  # takes the place of the message whose button was pressed
    ping: tuple[str, ...] = ()
    # Sent instead when this is refused. It never holds a secret that its reader lacks.
    fallback: "Message | None" = None
    mail_id: str = ""  # under which the outbox keeps it, from the start or once it has failed

    @property
    def buttons(self) -> list[Button]:
        groups = ((it,) if isinstance(it, Button) else it.buttons for it in self.controls)
        return [button for group in groups for button in group]

    @property
    def is_addressed(self) -> bool:
        """Say whether this names its readers or its channel, and so goes through the outbox."""
        return self.is_mail(None)

    def is_mail(self, here: str | None) -> bool:
        """Say whether this goes by DM or to another channel, and not as an answer."""
        if isinstance(self.to, Table):
            return self.to.channel not in (None, here)
        return not isinstance(self.to, Caller)


@frozen
class Field:
    """A question in a form: a box to type in or, if it has choices, a menu."""

    label: str
    value: str
    most: int = 100
    choices: tuple[str, ...] = ()


@frozen
class Form:
    """A few questions, whose answers go to an action."""

    title: str
    submit: Button
    fields: tuple[Field, ...]


@frozen
class Reply:
    """Everything that one request causes to be said."""

    messages: tuple[Message, ...] = ()
    result: Mapping[str, object] = field(default_factory=dict)  # the operator's view, for --json
    ok: bool = True
    outlook: str = ""  # what is rolled, in a word or two and without its outcome, for a button
    form: Form | None = None
    game: str = ""  # whose outbox has the messages with a mail_id
    # Slow work that gives the rest of the reply. It runs after the commit, in another process.
    later: "Callable[[], Reply] | None" = None
    # The next step of a change too large for one transaction, which gives the rest of the reply.
    next_step: "Callable[[Db], Reply] | None" = None


def say(
    to: Audience, text: str, *controls: Control, tone: Tone = "plain", replaces: bool = False
) -> Reply:
    return Reply((Message(to, text, tone, controls, replaces=replaces),))
