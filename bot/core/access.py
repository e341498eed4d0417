"""Who may use a command or a button. Each declaration names one of these, or a rule of its own."""

from collections.abc import Callable
from typing import TypeAlias

from bot.core.context import NEEDS_A_GAME, Context
from rules.text.errors import Refusal

# Takes the context, then a button's arguments, and raises a Refusal for anyone who may not.
Who: TypeAlias = Callable[..., None]


def only_if(allows: Callable[[Context], object], refusal: str) -> Who:
    """Let in those in a game who pass a test."""

    def check(context: Context, *_: object) -> None:
        if not context.game_if_any:
            raise Refusal(NEEDS_A_GAME)
        if not allows(context):
            raise Refusal(refusal)

    return check


def _anyone(*_: object) -> None:
    """Let everyone in, in a DM too."""


def _gm(context: Context, *_: object) -> None:
    IN_A_GAME(context)
    if not context.is_gm:
        how = "" if context.gms else " It has none yet: a server manager can type /gm claim."
        raise Refusal(f"Only this game's GM can do that.{how}")


ANYONE: Who = _anyone
GM: Who = _gm
IN_A_GAME = only_if(lambda _: True, NEEDS_A_GAME)
MANAGER = only_if(
    lambda context: context.person.manager,
    "Only someone with the Manage Server permission can do that.",
)
