"""The GM's guide's walk-through, through simulated Discord."""

import re

from bot.core.declarations import COMMANDS
from bot.gateway.payloads import discord_length
from tests.support import evening
from tests.support.simulated import text_of, walk


def plain(text):
    return re.sub(r"\*\*|\\|`|-# ", "", re.sub(r"<@\d+>|@\w+|<#\d+>|#table", "…", text)).replace(
        "\n\n", "\n"
    )


async def test_the_evening_reads_the_same_in_discord(server):
    seed, transcript, script = evening.from_the_guide()
    server.dice.fair = evening.seeded(seed)
    everything = dict.fromkeys(("gm", "pete", "joe"), "")
    for who, line in script:
        member, line = getattr(server, who), line.replace("@pete", server.pete.mention)
        if line.startswith("/press "):
            label = line.removeprefix("/press ")
            in_dm = label in ("Reveal", "iron chest")
            messages = server.dms(member) if in_dm else server.channel.history(viewer=member)
            newest = next(
                it
                for it in messages[::-1]
                if label in (getattr(part, "label", "") for part in walk(it))
            )
            await (member.user if in_dm else member).click(newest, label=label)
        else:
            name = max((name for name in COMMANDS if f"{line} ".startswith(f"/{name} ")), key=len)
            await server.type(member, name, line[len(name) + 2 :] or None)
        for name in everything:
            everything[name] += plain(server.seen_by(getattr(server, name)))
    for audience, text in re.findall(r"^ +\((\w+)\) (.*(?:\n {10}.*)*)", transcript, re.MULTILINE):
        said = plain(re.sub(r"\n {10}", "\n", re.sub(r"\n {10}\[[A-Za-z].*", "", text)))
        readers = {name for name, seen in everything.items() if said in seen}
        assert readers == (set(everything) if audience == "table" else {audience}), said
    for member in (server.gm, server.pete, server.joe):
        for message in (*server.channel.history(viewer=member), *server.dms(member)):
            is_layout = message.flags.components_v2
            assert not message.embeds and len(list(walk(message))) <= (40 if is_layout else 30)
            assert 0 < discord_length(text_of(message)) <= (4000 if is_layout else 2000)
    assert "Failure table" not in text_of(*server.channel.history(viewer=server.joe))
