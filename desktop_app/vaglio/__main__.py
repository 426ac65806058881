"""The `vaglio` command. Opening a file skips the command line's imports."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    if len(arguments) < 2 and all(a.lower().endswith((".vrate", ".vaglio")) for a in arguments):
        from vaglio.gui.launch import launch

        return launch(*arguments)
    from vaglio.cli.run import run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
