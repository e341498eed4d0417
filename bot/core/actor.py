"""Whoever a roll is for."""

from bot.storage.records import Character
from rules.game.sheet import Sheet
from rules.text.values import frozen

THE_GM = "The GM"  # stands in for a name that the players must not learn


@frozen
class Actor:
    """Whoever a roll is for: a character, or a person with none."""

    name: str
    player: str | None
    character: Character | None = None
    is_npc: bool = False

    @classmethod
    def playing(cls, character: Character) -> "Actor":
        """Give the actor that is a character."""
        return cls(character.sheet.name, character.player, character, character.is_npc)

    @property
    def sheet(self) -> Sheet | None:
        """Give the sheet, if there is one."""
        return self.character.sheet if self.character else None

    @property
    def ids(self) -> list[str]:
        """List the ids by which an erasure finds what names this actor."""
        return [it for it in (self.player, self.character and self.character.id) if it]

    @property
    def rogue(self) -> str:
        """Give the id by which a lock remembers this actor."""
        return self.character.id if self.character else self.player or ""
