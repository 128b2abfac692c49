#!/bin/sh
# Puts GM Companion in this user's menu, and has campaigns open in it by double-click.
# Run it again after moving the app's folder. With --remove, it takes both away.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gm-companion.desktop
type=$data/mime/packages/gm-companion.xml
svg=$data/icons/hicolor/scalable/apps/gm-companion.svg
png=$data/icons/hicolor/256x256/apps/gm-companion.png

has() { command -v "$1" >/dev/null; }
fail() { echo "$1" >&2; exit 1; }

has update-mime-database || fail "This needs update-mime-database, from the package shared-mime-info."
mkdir -p "${entry%/*}" "${type%/*}" "${svg%/*}" "${png%/*}"
case "$*" in
"")
    program=${here%/*}/gm-companion
    [ -f "$program" ] || fail "There is no $program. Run the copy of this script that is in the built app."
    case $program in
    *%*) fail "Desktops cannot start a program whose path has a % in it. Move the app's folder." ;;
    # A desktop entry escapes twice: once inside the quotes, and once more as a string.
    *[!A-Za-z0-9/._-]*) program=\"$(printf %s "$program" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g')\" ;;
    esac
    { grep -v '^Exec=' "$here/gm-companion.desktop"; printf 'Exec=%s %%f\n' "$program"; } >"$entry"
    cp "$here/gm-companion.xml" "$type"
    cp "$here/gm-companion.svg" "$svg"
    cp "$here/gm-companion.png" "$png"
    outcome="GM Companion is in the menu, and .gmc files open in it."
    ;;
--remove)
    rm -f "$entry" "$type" "$svg" "$png"
    outcome="GM Companion is out of the menu. Your campaigns and backups are untouched."
    ;;
*) fail "usage: register.sh [--remove]" ;;
esac
update-mime-database "$data/mime"
touch "$data/icons/hicolor"
if has update-desktop-database; then update-desktop-database "$data/applications"; fi
if [ -f "$entry" ] && has xdg-mime; then
    mkdir -p "${XDG_CONFIG_HOME:-$HOME/.config}"
    xdg-mime default gm-companion.desktop application/x-gm-companion
fi
echo "$outcome"
