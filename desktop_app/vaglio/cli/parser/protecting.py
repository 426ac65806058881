"""Options of the commands for passphrases, pseudonyms and backups."""

from vaglio.cli.options import Commands, flag, repeated
from vaglio.domain.i18n import tr
from vaglio.domain.pseudonyms import Identifier


def add(commands: Commands) -> None:
    summary = tr("encrypt a project, or change its passphrase")
    commands.add("passphrase", "protecting.passphrase", summary, "project")
    summary = tr("write the project's passphrase as a PDF to print")
    commands.add("recovery-sheet", "protecting.recovery_sheet", summary, "project --out")
    summary = tr("show the raters' passphrases")
    slips = commands.add("slips", "protecting.slips", summary, "project --round --json")
    slips.add_argument("--out", metavar="FILE.pdf", help=tr("write them to print instead"))
    summary = tr("list what identifies people in the originals, or replace it")
    names = commands.add("pseudonyms", "protecting.pseudonyms", summary, "project --json")
    flag(names, "--accept", tr("replace all that is suggested, except --keep"))
    repeated(names, "--add", "TEXT[=REPLACEMENT]")
    names.add_argument(
        "--kind", default="other", choices=[k.value for k in Identifier], help=tr("for --add")
    )
    repeated(names, "--keep", "TEXT")
    summary = tr("list the automatic backups")
    backup = commands.add("backup", "protecting.backup", summary, "project --json")
    backup.add_argument("--out", metavar="FILE.vbackup", help=tr("write a backup instead"))
    summary = tr("put a backup in the project's place")
    restore = commands.add("restore", "protecting.restore", summary, "project --dry-run")
    restore.add_argument("backup", metavar="BACKUP")
