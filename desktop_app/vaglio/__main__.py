"""The `vaglio` command. Opening a file skips the command line's imports."""

import gc
import os
import sys

from vaglio.domain import consoles
from vaglio.domain.faults import guard_against_crash_reports


def main() -> int:
    # At the default, a third of a large job goes to looking for cycles. Each search also holds up
    # the window, so the middle ones are kept small and the full ones rare.
    gc.set_threshold(50_000, 1, 1_000)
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
