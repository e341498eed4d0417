"""What the GMs are told when their channel cannot be used."""

from bot.core.markup import channel, person
from rules.text import limits

EVERYONE = "everyone"


def _reader(player: str) -> str:
    return "Players" if player == EVERYONE else person(player)


def behind_the_button(reader: str) -> str:
    return (
        f"🔒 A hidden result. {_reader(reader)} can read this channel, so it is behind the button."
    )


def can_be_read(gm_channel: str, reader: str) -> str:
    return f"📪 Sent by DM, because {_reader(reader)} can read {channel(gm_channel)}."


def cannot_post(gm_channel: str) -> str:
    return (
        f"📪 Sent by DM, because I could not post in {channel(gm_channel)}. I need View Channel "
        "and Send Messages there."
    )


def too_many_to_check(gm_channel: str) -> str:
    return (
        f"📪 Sent by DM, because this game has over {limits.READERS_CHECKED} players, too many to "
        f"check against {channel(gm_channel)}."
    )
