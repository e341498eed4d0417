"""`rollunder play`."""

import subprocess
import sys
from pathlib import Path

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.terminal.prompt import prompted_lines

HEADLINE = "/check dex 12 level 4 vs 2hd armor chain"


def test_the_json_form(rollunder):
    ran = rollunder("play", "--json", f"{HEADLINE} rolled 5")
    (answer,) = ran.objects
    assert ran.status == 0
    assert answer["result"] == {
        "target": 8,
        "dice": "1d20",
        "total": 5,
        "success": True,
        "chance": 0.4,
    }
    assert answer["ok"] is True
    assert answer["messages"][0] | {"text": ""} == {
        "to": "table",
        "text": "",
        "buttons": [],
        "files": [],
    }


def test_a_refused_line_exits_1_and_the_rest_still_run(rollunder):
    lines = b"\xef\xbb\xbf/chek dex 12\r\n\r\n/luck now\r\n/char\r\n"
    lines += b"/rules import nowhere\r\nROLL d6\r\n"
    ran = rollunder("play", "--json", stdin=lines)
    assert ran.status == 1
    assert [answer["ok"] for answer in ran.objects] == [False, False, False, False, True]


def test_a_seed_repeats_the_dice_and_no_seed_does_not(rollunder):
    seeded, free = (
        [rollunder("play", *seed, "/roll 30d20").out for _ in range(2)]
        for seed in (["--seed", 3], [])
    )
    assert seeded[0] == seeded[1]
    assert free[0] != free[1]


def test_whispers_are_marked_and_buttons_outlive_the_run(rollunder):
    out = rollunder("play", "/as Pete", "/pick chest dex 1 careful # [bold]x").out
    assert (
        out.index("[bold]x") < out.index("whisper: only gm sees this") < out.index("Failure table")
    )
    assert rollunder("play", "/press Reveal").status == 0


def test_the_hosts_file_is_used_or_refused(rollunder):
    Path("config.yaml").write_text("ties_succeed: no")
    assert rollunder("play", "--json", HEADLINE).objects[0]["result"]["target"] == 7
    Path("config.yaml").write_text("ties_succeed: maybe")
    ran = rollunder("play", HEADLINE)
    assert (ran.status, ran.out) == (1, "")
    assert "Line 1, ties_succeed" in ran.err


def test_the_prompt_has_history_and_completion(table, tmp_path):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("/roll d6\r\x04")
        assert list(prompted_lines(table.session, tmp_path / "history")) == ["/roll d6"]
    assert "/roll d6" in (tmp_path / "history").read_text()
    assert table.suggests("/che") == ["/check"]
    assert "/rules set contest higher_score" in table.suggests("/rules set contest h")


def test_play_never_imports_discord():
    script = (
        "import sys, bot.host.cli; bot.host.cli.main(['play', '/roll d6']); sys.exit('discord' in "
        "sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
