"""The `vaglio` command, followed by its peak memory on standard error."""

import sys
from pathlib import Path


def megabytes():
    """Not `ru_maxrss`, in which a child starts from its parent's peak."""
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


if __name__ == "__main__":
    from vaglio.__main__ import main

    code = main()
    print(f"\n{megabytes()}", file=sys.stderr)
    sys.exit(code)
