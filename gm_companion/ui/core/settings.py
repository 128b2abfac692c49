"""The GM's preferences, which belong to this computer and not to any campaign."""

from PySide6.QtCore import QByteArray, QSettings

from gm_companion.folders import data_folder


class Settings:
    """Typed, since an INI file gives everything back as text."""

    def __init__(self) -> None:
        self._store = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self._store.value(key, default, type=str))

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self._store.value(key, default, type=bool))

    def number(self, key: str, default: int) -> int:
        value = self._store.value(key, default, type=int)
        return value if isinstance(value, int) else default

    def texts(self, key: str) -> list[str]:
        value = self._store.value(key, [], type=list)
        return [str(item) for item in value] if isinstance(value, list) else []

    def blob(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def group(self, name: str) -> dict[str, str]:
        keys = [key for key in self._store.allKeys() if key.startswith(f"{name}/")]
        return {key.removeprefix(f"{name}/"): self.text(key) for key in keys}

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, value)

    def forget(self, key: str) -> None:
        self._store.remove(key)
