"""Every refusal, by name. Details are keyword arguments, kept in `details`."""

# ruff: noqa: F403

from vaglio.domain.errors.base import *
from vaglio.domain.errors.files import *
from vaglio.domain.errors.models import *
from vaglio.domain.errors.panels import *
from vaglio.domain.errors.paper import *
from vaglio.domain.errors.preparing import *
from vaglio.domain.errors.protection import *
from vaglio.domain.errors.readability import *
from vaglio.domain.errors.review import *
from vaglio.domain.errors.rounds import *
from vaglio.domain.errors.swiss import *
from vaglio.domain.errors.training import *
