"""The host's settings, from the environment."""

import os
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from rules.text.errors import Refusal
from rules.text.values import frozen


@frozen
class Settings:
    data: Path
    config: Path | None
    postgres_url: str | None
    token: str | None

    @property
    def sqlite_url(self) -> str:
        return f"sqlite:///{self.data / 'rollunder.db'}"

    @property
    def database_url(self) -> str:
        return self.postgres_url or self.sqlite_url

    @property
    def token_file(self) -> Path:
        return self.data / ".env"

    def make_data_folder(self) -> None:
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)


def load_settings() -> Settings:
    """Read the environment, then ./.env, then the .env in the data folder."""
    values = _env_file(Path(".env")) | {key: value for key, value in os.environ.items() if value}
    data = Path(values.get("ROLLUNDER_DATA") or user_data_path("rollunder", appauthor=False))
    data = _path(data).absolute()
    values = _env_file(data / ".env") | values
    config = None
    if named := values.get("ROLLUNDER_CONFIG"):
        config = _path(named)
    elif Path("config.yaml").exists():
        config = Path("config.yaml")
    return Settings(
        data=data,
        config=config,
        postgres_url=values.get("ROLLUNDER_DATABASE_URL"),
        token=clean_token(values.get("DISCORD_TOKEN", "")) or None,
    )


def clean_token(pasted: str) -> str:
    """Strip what tends to be copied along with a token."""
    return pasted.strip().strip("\"'").removeprefix("Bot ").strip()


def _path(text: str | Path) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise Refusal(f"I cannot find the home folder in {text}.") from None


def _env_file(path: Path) -> dict[str, str]:
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"I cannot read {path}. Save it as UTF-8.") from None
    return {key: value for key, value in values.items() if value}
