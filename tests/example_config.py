"""`python -m tests.example_config` writes config.example.yaml from the defaults."""

import re

from rules.house.layers import default_text
from tests.support.table import ROOT


def example_text():
    """Give the defaults with each setting switched off, so that a copy pins none of them."""
    return re.sub(r"(?m)^(?= *[^ #\n])", "#", default_text())


if __name__ == "__main__":
    (ROOT / "config.example.yaml").write_text(example_text(), "utf-8")
