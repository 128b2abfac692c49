"""The GM's preferences, which belong to this computer and not to any campaign."""

from PySide6.QtCore import QByteArray, QSettings

from gm_companion.folders import data_folder


class Settings:
    """Typed, since an INI file gives everything back as text."""

    def __init__(self) -> None:
        self._store = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, name: str, default: str = "") -> str:
        return str(self._store.value(name, default, type=str))

    def flag(self, name: str) -> bool:
        return bool(self._store.value(name, defaultValue=False, type=bool))

    def number(self, name: str, default: int) -> int:
        value = self._store.value(name, default, type=int)
        return value if isinstance(value, int) else default

    def texts(self, name: str) -> list[str]:
        value = self._store.value(name, [], type=list)
        return [str(item) for item in value] if isinstance(value, list) else []

    def blob(self, name: str) -> QByteArray:
        value = self._store.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    def group(self, group: str) -> dict[str, str]:
        names = [name for name in self._store.allKeys() if name.startswith(f"{group}/")]
        return {name.removeprefix(f"{group}/"): self.text(name) for name in names}

    def set(self, name: str, value: object) -> None:
        self._store.setValue(name, value)

    def forget(self, name: str) -> None:
        self._store.remove(name)
