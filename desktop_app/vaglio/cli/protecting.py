"""Commands for passphrases and backups."""

import os
from argparse import Namespace
from pathlib import Path

from vaglio.actions import backups, encryption, projects
from vaglio.actions import pseudonyms as naming
from vaglio.cli import prompts
from vaglio.cli.output import print_rows, say, say_written, show_progress, warn
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.domain.passphrases import given_or_set
from vaglio.domain.pseudonyms import Decision, Pseudonym
from vaglio.report import protection, pseudonym_views


def passphrase(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        new = os.environ.get(prompts.NEW_VARIABLE)
        new = new or (None if project.is_encrypted else given_or_set(None))
        if not (new or prompts.may_ask()):
            wording = tr("Give the new passphrase in {name}.", name=prompts.NEW_VARIABLE)
            raise errors.BadInput([errors.Finding(project.path.name, wording)])
        new = new or prompts.new_passphrase()
        warn(encryption.set_passphrase(project, new, progress=show_progress))
    prompts.announce_encryption(new)


def recovery_sheet(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        warn(encryption.write_recovery_sheet(project, given_or_set(None) or "", options.out))
    say_written(options.out)


def slips(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.out:
            warn(encryption.write_slips(project, options.out, round=options.round))
            say_written(options.out)
        else:
            found = encryption.slips(project, round=options.round)
            print_rows(options, found, protection.slip_table(found))


def pseudonyms(options: Namespace) -> None:
    pairs = (text.partition("=") for text in options.add)
    own = [Pseudonym(text, options.kind, replacement) for text, _, replacement in pairs]
    with projects.open_project(options.project) as project:
        if options.accept or own or options.keep:
            listed = naming.pseudonyms(project) if options.accept else []
            accepted = [row.pseudonym for row in listed if row.decision == Decision.SUGGESTED]
            found = naming.pseudonymise(project, accepted + own, keep=options.keep)
            say(pseudonym_views.outcome(found))
            warn(pseudonym_views.cautions(found))
        rows = naming.pseudonyms(project, progress=show_progress)
    print_rows(options, rows, pseudonym_views.entry_table(rows), pseudonym_views.what_is_missed())


def backup(options: Namespace) -> None:
    if options.out:
        with projects.open_project(options.project) as project:
            backups.back_up(project, options.out)
        say_written(options.out)
    else:
        found = backups.list_backups(options.project)
        print_rows(options, found, protection.backup_table(found, paths=True))


def restore(options: Namespace) -> None:
    def attempt(project: projects.Project | Path, passphrase: str | None) -> None:
        outcome = backups.restore(
            project, options.backup, passphrase=passphrase, dry_run=options.dry_run
        )
        warn(outcome.warnings)
        say(protection.restoring_outcome(outcome))

    try:
        attempt(Path(options.project), None)
    except errors.WrongPassphrase as error:
        if error.details["path"] != Path(options.backup) or not prompts.may_ask():
            raise
        with projects.open_project(options.project) as project:  # It had another one then.
            attempt(project, prompts.passphrase_of(options.backup))
