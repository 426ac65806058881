"""Models' servers, generating and judging."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class NoModelsExtra(VaglioError):
    wording = later(
        "This copy of Vaglio cannot connect to a model’s server, so nothing has been sent. You can "
        "import a model’s texts, or carry a judge’s prompts by hand. The portable program never "
        "connects; in a copy of the source, run: python3 packaging/run.py models"
    )


class NoServer(VaglioError):
    wording = later("Give the server’s address and the model’s name. There is no default.")


class BadAddress(VaglioError):
    wording = later("That is not a server’s address. Write it like http://localhost:8080/v1.")


class SecretInSettings(VaglioError):
    wording = later(
        "The address and the parameters are recorded, so they cannot hold a key, a password or a "
        "query. Put the key in its own field, or in the variable {variable}."
    )


class UnfitKey(VaglioError):
    wording = later("The API key has a space or an unusual character in it. Copy it again.")


class BadParameter(VaglioError):
    wording = later(
        "The parameter “{text}” cannot be read. Give each one once, as in temperature=0.7; seed=7."
    )


class OwnParameter(VaglioError):
    wording = later("Vaglio sets “{name}” itself, so it cannot be a parameter.")


class ConsentNeeded(VaglioError):
    wording = later("{sending} Nothing has been sent. To agree, name the host: --consent {host}")


class ServerUnreachable(VaglioError):
    wording = later(
        "{host} does not answer ({reason}). Check the address, and that the server is running."
    )


class KeyRefused(VaglioError):
    wording = later("{host} refused access ({status}). The API key is missing, wrong or expired.")


class UnknownModel(VaglioError):
    wording = later(
        "{host} has no model “{model}” at this address ({reason}). Check the name, and whether "
        "the address should end in /v1."
    )


class ServerRedirects(VaglioError):
    wording = later(
        "{host} points to another address. Vaglio sends texts only to the one that you give."
    )


class ServerRefuses(VaglioError):
    wording = later("{host} keeps refusing ({reason}). Any replies so far are kept.")


class NotAModelServer(VaglioError):
    wording = later(
        "{host} does not answer as an OpenAI-compatible server does. Check whether the address "
        "should end in /v1."
    )


class BadTemplate(VaglioError):
    wording = later("The prompt cannot be used. {reason}")


class BadSystemName(VaglioError):
    wording = later("A system and its run each need a name of 1 to {limit} characters.")


class NoOriginals(VaglioError):
    wording = later("The project has no originals yet. Import them first.")


class NotGenerated(VaglioError):
    wording = later("Vaglio did not generate “{system}”, so it has no prompt to repeat.")


class RunTaken(VaglioError):
    wording = later(
        "Run {run} of “{system}” was made with another prompt, model or parameters, or was "
        "imported. Choose another name, or remove it first."
    )


class UnnamedJudge(VaglioError):
    wording = later("Name the model, and say where its prompts go.")


class NoJudge(VaglioError):
    wording = later("No model has been set up as a judge in this project.")


class NothingToJudge(VaglioError):
    wording = later("These items have no texts, so a model cannot judge them.")


class JudgeClosed(VaglioError):
    wording = later("The panel “{panel}” is closed. Start another, under a new name.")


class JudgeChanged(VaglioError):
    wording = later(
        "The panel “{panel}” was started with other settings ({what}: {before}). Keep them, or "
        "start another panel under a new name."
    )


class NoPromptsLeft(VaglioError):
    wording = later("Every prompt of the panel “{panel}” has its reply.")


class RoundOpenedMeanwhile(VaglioError):
    wording = later("The project was changed elsewhere while the model was asked. Start again.")


class LongReply(VaglioError):
    wording = later("A reply can have {limit:,} characters at most.")
