"""An application bundle, which has Terminal run a script."""

import plistlib
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

INFO = {
    "CFBundleName": "Scarbook",
    "CFBundleIdentifier": "local.scarbook.launcher",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "Scarbook",
    "CFBundleIconFile": "icon.icns",
    # A script names no processor, so a newer Mac would ask to install Rosetta for it.
    "LSArchitecturePriority": ["arm64", "x86_64"],
}
# Unlike AppleScript, `open` needs no permission to control Terminal.
OPEN_TERMINAL = 'open -a Terminal "$(dirname "$0")/../Resources/Scarbook.command"'


def make(command: list[str], pictures: Path) -> Iterator[Path]:
    app = Path.home() / "Applications" / "Scarbook.app"
    contents = app / "Contents"
    _write_script(contents / "MacOS" / "Scarbook", OPEN_TERMINAL)
    _write_script(contents / "Resources" / "Scarbook.command", shlex.join(command))
    shutil.copyfile(pictures / "icon.icns", contents / "Resources" / "icon.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(INFO))
    yield app
    link = Path.home() / "Desktop" / app.name
    if link.is_symlink():
        link.unlink()
    link.symlink_to(app)
    yield link


def _write_script(file: Path, line: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\nexec {line}\n", "utf-8")
    file.chmod(0o755)
