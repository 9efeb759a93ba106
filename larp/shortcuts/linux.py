"""A desktop entry: https://specifications.freedesktop.org/desktop-entry-spec/latest/"""

import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

ENTRY = """\
[Desktop Entry]
Type=Application
Name=Scarbook
Comment=Run a game night
Categories=Game;RolePlaying;
Terminal=true
Icon={picture}
Exec=/bin/sh -c {script}
"""


def make(command: list[str], pictures: Path) -> Iterator[Path]:
    menu, desktop = user_data_path("applications"), user_desktop_path()
    # A copy, since the package's own folder is named for a version of Python.
    picture = user_data_path("icons") / "scarbook.svg"
    for folder in (menu, picture.parent):
        folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(pictures / "icon.svg", picture)
    # Through a shell, since GNOME hides an entry whose program has a % in its path.
    script = _argument(f"exec {shlex.join(command)}")
    entry = ENTRY.format(picture=_value(str(picture)), script=_value(script))
    # A desktop that is turned off is set to the home folder.
    has_desktop = desktop.is_dir() and desktop != Path.home()
    for folder in (menu, desktop) if has_desktop else (menu,):
        file = folder / "scarbook.desktop"
        file.write_text(entry, "utf-8")
        file.chmod(0o755)
        yield file


def _argument(text: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", text).replace("%", "%%") + '"'


def _value(text: str) -> str:
    return text.replace("\\", r"\\").replace("\n", r"\n")
