"""The `rollunder` command, run in this process."""

import io
import json
import sys
from dataclasses import dataclass

import pytest

from bot.host.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def rollunder(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Ran(main(list(map(str, arguments))), *capsys.readouterr())

    return run
