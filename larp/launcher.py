"""What the icon runs, in a window of its own: `python -m larp.launcher DATA_DIR [FLAGS]`.

Icons outlast upgrades, so that line must go on working.
"""

import os
import sys
import traceback
from contextlib import suppress


def main() -> None:
    """The window closes as this returns, so a failure waits to be read."""
    try:
        _open(*sys.argv[1:])
    except KeyboardInterrupt:
        return
    except SystemExit as stop:
        if not stop.code:
            return
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return
    with suppress(EOFError, KeyboardInterrupt, OSError):
        input("\nPress Enter to close this window.")
    sys.exit(1)


def _open(data_dir: str, *flags: str) -> None:
    # A new, empty one would look like lost data.
    if not os.path.exists(data_dir):
        sys.exit(
            f"Scarbook’s data folder, {data_dir}, is missing. Put it back, or plug in the drive "
            "that it is on. To start afresh, make an empty folder of that name."
        )
    os.environ.update(
        SCARBOOK_DATA_DIR=data_dir, DATABASE_URL="", DJANGO_SETTINGS_MODULE="larp.settings"
    )
    # Imported here, so that a broken installation is reported too.
    from larp import cli

    sys.argv = ["scarbook", "open", *flags]
    cli.main()


if __name__ == "__main__":
    main()
