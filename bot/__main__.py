"""`python -m bot`, the same as the `rollunder` command."""

from bot.host.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
