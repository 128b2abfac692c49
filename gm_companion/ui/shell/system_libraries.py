"""What Qt needs from a Linux system. Qt aborts without it, so this runs first, on the standard library alone."""

import os
import sys
from collections.abc import Sequence

FONT = "a font"
NO_DISPLAY = (
    "GM Companion has no display to open its window on. Start it from a desktop.\n"
    "The typed commands need no display: see gm-companion --help."
)

_INSTALL = {
    "apt-get": "install -y --no-install-recommends",
    "dnf": "install -y",
    "pacman": "-S --needed --noconfirm",
    "zypper": "install -y",
}
# Each library, then its package under each of the managers above.
_ALWAYS = {
    "libstdc++.so.6": "libstdc++6 libstdc++ gcc-libs libstdc++6",
    "libzstd.so.1": "libzstd1 libzstd zstd libzstd1",
    "libglib-2.0.so.0": "libglib2.0-0 glib2 glib2 libglib-2_0-0",
    "libgthread-2.0.so.0": "libglib2.0-0 glib2 glib2 libgthread-2_0-0",
    "libdbus-1.so.3": "libdbus-1-3 dbus-libs dbus libdbus-1-3",
    "libEGL.so.1": "libegl1 libglvnd-egl libglvnd libglvnd",
    "libGL.so.1": "libgl1 libglvnd-glx libglvnd libglvnd",
    "libX11.so.6": "libx11-6 libX11 libx11 libX11-6",
    "libxkbcommon.so.0": "libxkbcommon0 libxkbcommon libxkbcommon libxkbcommon0",
    "libfreetype.so.6": "libfreetype6 freetype freetype2 libfreetype6",
    "libfontconfig.so.1": "libfontconfig1 fontconfig fontconfig fontconfig",
}
_PLATFORMS = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1 libX11-xcb libx11 libX11-xcb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11 libxkbcommon-x11-0",
        "libxcb-cursor.so.0": "libxcb-cursor0 xcb-util-cursor xcb-util-cursor libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4 xcb-util-wm xcb-util-wm libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0 xcb-util-image xcb-util-image libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1 xcb-util-keysyms xcb-util-keysyms libxcb-keysyms1",
        "libxcb-render-util.so.0": "libxcb-render-util0 xcb-util-renderutil xcb-util-renderutil libxcb-render-util0",
        "libxcb-util.so.1": "libxcb-util1 xcb-util xcb-util libxcb-util1",
        "libxcb-randr.so.0": "libxcb-randr0 libxcb libxcb libxcb-randr0",
        "libxcb-render.so.0": "libxcb-render0 libxcb libxcb libxcb-render0",
        "libxcb-shape.so.0": "libxcb-shape0 libxcb libxcb libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0 libxcb libxcb libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1 libxcb libxcb libxcb-sync1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0 libxcb libxcb libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1 libxcb libxcb libxcb-xkb1",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0 libwayland-client wayland libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0 libwayland-cursor wayland libwayland-cursor0",
    },
}
_PACKAGES = {
    **_ALWAYS,
    **_PLATFORMS["xcb"],
    **_PLATFORMS["wayland"],
    FONT: "fonts-dejavu-core dejavu-sans-fonts ttf-dejavu dejavu-fonts",
}


def _loads(library: str) -> bool:
    from _ctypes import dlopen  # what ctypes.CDLL calls, without the milliseconds of importing ctypes

    try:
        dlopen(library)  # Qt is about to load it anyway, so this costs next to nothing
    except OSError:
        return False
    return True


def missing(platform: str) -> list[str]:
    """The libraries lacking for one of Qt's platforms: xcb, wayland or offscreen."""
    if sys.platform != "linux":
        return []
    return [library for library in (*_ALWAYS, *_PLATFORMS.get(platform, ())) if not _loads(library)]


def _platforms() -> list[str]:
    """Those that Qt would try, and that have a display to use."""
    present = {
        "wayland": os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland",
        "xcb": os.environ.get("DISPLAY"),
    }
    asked = (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").split(";")
    names = [entry.partition(":")[0] for entry in asked]  # a platform's options follow a colon
    return [name for name in names if name not in present or present[name]]


def missing_for_window() -> list[str]:
    """Nothing, if any of the platforms can run."""
    platforms = _platforms() or ["xcb"]
    return missing(platforms[0]) if all(map(missing, platforms)) else []


def ready_for_window() -> bool:
    """If it is not, the GM has been told why."""
    if sys.platform == "linux" and not _platforms():
        print(NO_DISPLAY, file=sys.stderr)
        return False
    return supply(missing_for_window())


def _install_command(manager: str, lacking: Sequence[str]) -> str:
    column = list(_INSTALL).index(manager)
    packages = dict.fromkeys(_PACKAGES[name].split()[column] for name in lacking)
    sudo = "sudo " if os.geteuid() else ""
    command = f"{sudo}{manager} {_INSTALL[manager]} {' '.join(packages)}"
    # A new system has no package lists, and one broken source is no reason not to try the rest.
    return f"{sudo}apt-get update; {command}" if manager == "apt-get" else command


def _agrees() -> bool:
    print("Install them now? [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return input().strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False


def supply(lacking: Sequence[str], *, yes: bool = False) -> bool:
    """Names the packages, and installs them with `yes` or if a terminal says so. True once nothing is lacking."""
    if not lacking:
        return True
    import shutil
    import subprocess

    manager = next(filter(shutil.which, _INSTALL), None)
    commands = [_install_command(name, lacking) for name in ([manager] if manager else _INSTALL)]
    advice = "This installs them" if manager else "Install them with your package manager, as one of these would"
    message = "\n  ".join([f"GM Companion needs what this system lacks: {', '.join(lacking)}.\n{advice}:", *commands])
    print(message, file=sys.stderr)
    # The one-folder app's own libraries must not stand in for those of the system's programs.
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = ""
    if manager and (yes or (os.isatty(0) and _agrees())):
        failed = subprocess.call(commands[0], shell=True, env=environment)
        if not failed and all(_loads(name) for name in lacking if name != FONT):
            return True
        print("They are still not all installed. Try that command as an administrator.", file=sys.stderr)
    elif not os.isatty(0) and shutil.which("notify-send"):  # after a double-click, nobody sees stderr
        subprocess.call(["notify-send", "GM Companion cannot start", message], env=environment)
    return False
