# PyInstaller's recipe. freeze.py draws the icons, then runs it.
import sys

import contents
import notices
import supported
from contents import ROOT, WORK
from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(ROOT))
from gm_companion import __version__
from gm_companion.storage.schema import SUFFIX

resources = [path for path in (ROOT / "resources").rglob("*") if path.is_file() and path.suffix != ".pyc"]
manual = [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/pictures/*")]
ours = [(str(path), str("gm_companion" / path.parent.relative_to(ROOT))) for path in (*resources, *manual)]
found = Analysis(
    [str(ROOT / "gm_companion" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[*ours, *collect_data_files("chardet", includes=["models/*.bin"])],
    hiddenimports=[*contents.our_modules(), *contents.modules_of("chardet")],
    excludes=contents.UNUSED_MODULES,
)
binaries = contents.without_the_desktops_libraries(contents.without_unused_qt(found.binaries))
binaries = contents.without_windows_own_runtime(binaries)
datas = contents.without_unused_qt(found.datas)
licences = WORK / "licences"
try:
    # The scripts include PyInstaller's own, whose licence covers its bootloader too.
    notices.gather(contents.sources(binaries, datas, found.pure, found.scripts), licences)
except notices.Unlicensed as reason:
    sys.exit(f"{reason}\nAdd each text to packaging/licences and packaging/licences.toml, or leave the file out.")
modules = PYZ(found.pure)


def program(name, console):
    icon = str(WORK / "app.ico") if sys.platform == "win32" else None
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program("gm-companion", console=sys.platform != "darwin")]
if sys.platform == "win32":  # a program there has a terminal always or never, so the window gets its own
    programs.append(program("GM Companion", console=False))
folder = COLLECT(*programs, binaries, datas, name="gm-companion", upx=False)

if sys.platform == "darwin":
    campaign = "app.gm-companion.campaign"
    BUNDLE(
        folder,
        [(str(path.relative_to(WORK)), str(path), "DATA") for path in licences.rglob("*") if path.is_file()],
        name="GM Companion.app",
        icon=str(WORK / "app.icns"),
        bundle_identifier="app.gm-companion",
        version=__version__,
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "LSMinimumSystemVersion": f"{supported.OLDEST_MACOS[0]}.0",  # so that an older macOS says why
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "GM Companion campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "app.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": "GM Companion campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.removeprefix(".")]},
                }
            ],
        },
    )
