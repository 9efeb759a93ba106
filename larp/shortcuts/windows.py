"""A shell link, written by Windows itself."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import pythoncom
from win32com.shell import shell, shellcon


def make(command: list[str], pictures: Path) -> Iterator[Path]:
    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.SetPath(command[0])
    link.SetArguments(subprocess.list2cmdline(command[1:]))
    link.SetDescription("Run a game night")
    link.SetIconLocation(str(pictures / "icon.ico"), 0)
    # Windows is asked where these are, since OneDrive moves the desktop.
    for folder in (shellcon.CSIDL_PROGRAMS, shellcon.CSIDL_DESKTOPDIRECTORY):
        file = Path(shell.SHGetFolderPath(0, folder, None, 0), "Scarbook.lnk")
        try:
            link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(file), True)
        except pythoncom.com_error as error:
            raise OSError(error.hresult, error.strerror, str(file)) from error
        yield file
