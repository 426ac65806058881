"""argparse words its own help and errors through gettext's default domain."""

import gettext
import os

from vaglio.domain.i18n import CATALOGUES, DOMAIN, current_language, later

# Listed so that they reach the catalogues.
_MESSAGES = (
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("show this help message and exit"),
    later("show program's version number and exit"),
    later("%(prog)s: error: %(message)s\n"),
    later("argument %(argument_name)s: %(message)s"),
    later("the following arguments are required: %s"),
    later("one of the arguments %s is required"),
    later("unrecognized arguments: %s"),
    later("expected one argument"),
    later("expected at least one argument"),
    later("not allowed with argument %s"),
    later("ambiguous option: %(option)s could match %(matches)s"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("invalid %(type)s value: %(value)r"),
)


def translate_argparse() -> None:
    os.environ["LANGUAGE"] = current_language()
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), CATALOGUES)
