"""Where a person's files live."""

import os
from dataclasses import dataclass
from pathlib import Path

_APPLICATION = "phoenix-tui"


@dataclass(frozen=True, slots=True)
class Home:
    data: Path
    config: Path

    @classmethod
    def find(cls, folder: str | os.PathLike[str] | None = None) -> "Home":
        """The given folder, else PHOENIX_HOME, else the system's usual places."""
        if chosen := folder or os.environ.get("PHOENIX_HOME"):
            path = Path(chosen).expanduser().absolute()
            return cls(path, path)
        import platformdirs

        return cls(
            platformdirs.user_data_path(_APPLICATION, appauthor=False),
            platformdirs.user_config_path(_APPLICATION, appauthor=False),
        )

    @property
    def wallet(self) -> Path:
        return self.data / "wallet.db"

    @property
    def key_slots(self) -> Path:
        return self.data / "keys.json"

    @property
    def lock(self) -> Path:
        return self.data / "wallet.lock"

    @property
    def default_key_file(self) -> Path:
        return self.config / "wallet.key"

    @property
    def settings(self) -> Path:
        return self.config / "config.toml"
