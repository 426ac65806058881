"""The `vaglio` command. Opening a file skips the command line's imports."""

import os
import sys

from vaglio.domain import consoles
from vaglio.domain.cycles import collect_seldom
from vaglio.domain.faults import guard_against_crash_reports


def main() -> int:
    collect_seldom()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are too small to share out.
    guard_against_crash_reports()
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        consoles.mend_streams()
        arguments = consoles.expanded(arguments)
    if len(arguments) < 2 and all(a.lower().endswith((".vrate", ".vaglio")) for a in arguments):
        from vaglio.gui.launch import launch

        return launch(*arguments)
    from vaglio.cli.run import run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
