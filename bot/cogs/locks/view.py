"""What players see of a finesse attempt. Nothing here has a field for the failure table."""

from dataclasses import dataclass

from bot.cogs.checks import view
from bot.core.markup import dotted, lines, typed
from rules.game.check import Outcome
from rules.game.finesse import Care

FOR_THE_GM = "🔒 What comes of it is for the GM to tell."


@dataclass(frozen=True, slots=True)
class Deed:
    """What the player declared. The thing is named only in words that the table has heard."""

    who: str
    subject: str
    thing: str
    care: Care

    @property
    def title(self) -> str:
        """Say who does what, and to what."""
        return typed(f"{self.who}: {self.subject}" + (f", {self.thing}" if self.thing else ""))

    @property
    def time(self) -> str:
        """Say how long it takes."""
        return f"⏱️ {typed(str(self.care).capitalize())}"


def seen(deed: Deed, outcome: Outcome, show_odds: bool) -> str:
    """Show an attempt whose check the reader may see."""
    return view.result(deed.title, outcome, show_odds, deed.time)


def unseen(deed: Deed) -> str:
    """Show a blind attempt, the same whether or not it succeeded."""
    return lines(dotted("🙈 **Rolled blind**", deed.title), deed.time)
