"""The evening that the GM's guide walks through."""

import random
import re

from bot.core.engine import Engine
from bot.terminal.session import Session
from rules.dice.source import FairDice
from rules.house.files import RuleFiles
from tests.support.table import ROOT, Heard

GUIDE = ROOT / "docs" / "gm.md"


def from_the_guide():
    """Give the seed, the transcript, and its lines as (who, line)."""
    guide = GUIDE.read_text("utf-8")
    transcript = re.search(r"```transcript\n(.*?)```", guide, re.DOTALL)[1]
    seed = int(re.search(r"--seed (\d+)", guide)[1])
    return seed, transcript, re.findall(r"^(\w+)> (/.*)", transcript, re.MULTILINE)


def seeded(seed):
    return FairDice(random.Random(seed).randbytes)


def played(database, folder, seed, script):
    """Give what each line of a script causes in the terminal."""
    session = Session(Engine(database, RuleFiles(), seeded(seed)), folder)
    for who, line in script:
        session.type(f"/as {who}")
        yield Heard(**session.type(line).as_json())


def written_out(script, answers):
    """Write a transcript. The set-up's answers and the GM's settled copies are left out."""
    parts = []
    for (who, line), heard in zip(script, answers, strict=True):
        parts.append(f"{who}> {line}\n")
        if line.startswith(("/char new", "/rules set")):
            continue
        for message in heard.messages:
            if not re.search("🔒 (Revealed|Answered)|Taken back\\.", message["text"]):
                buttons = (
                    [" ".join(f"[{it}]" for it in message["buttons"])] if message["buttons"] else []
                )
                first, *rest = [*filter(None, message["text"].splitlines()), *buttons]
                parts += [
                    f"{'(' + message['to'] + ')':>9} {first}\n",
                    *(f"{'':9} {it}\n" for it in rest),
                ]
    return "".join(parts)
