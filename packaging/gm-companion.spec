# PyInstaller's recipe. freeze.py draws the icons, then runs it.
import sys

import contents
from contents import ROOT, WORK

sys.path.insert(0, str(ROOT))
from gm_companion import __version__
from gm_companion.storage.schema import SUFFIX

resources = [path for path in (ROOT / "resources").rglob("*") if path.is_file() and path.suffix != ".pyc"]
found = Analysis(
    [str(ROOT / "gm_companion" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(path), str("gm_companion" / path.parent.relative_to(ROOT))) for path in resources],
    hiddenimports=contents.our_modules(),
    excludes=contents.UNUSED_MODULES,
)
binaries = contents.without_the_desktops_libraries(contents.without_unused_qt(found.binaries))
datas = contents.without_unused_qt(found.datas)
licences = contents.gather_licences(binaries)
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
        [(f"licences/{path.name}", str(path), "DATA") for path in licences.iterdir()],
        name="GM Companion.app",
        icon=str(WORK / "app.icns"),
        bundle_identifier="app.gm-companion",
        version=__version__,
        info_plist={
            "NSPrincipalClass": "NSApplication",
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
