"""The line from which a table can be reproduced. It is never translated."""

from collections.abc import Sequence

from vaglio import __version__
from vaglio.domain.panels import Comparison
from vaglio.domain.results import BOOTSTRAP_SEED, Agreement, Method
from vaglio.domain.rounds import Round

MEAN_SIGNATURE = "interval:skewed logit jackknife over documents, within Wilson"
RATE_SIGNATURE = "interval:Wilson on effective size, widened if rare"
DIFFERENCE_SIGNATURE = "interval:document jackknife, stretched if mostly tied | correction:Holm"


def signature(round: Round | None, method: str = "") -> str:
    parts = [method, f"vaglio:{__version__}"]
    if round:
        digests = [round.corpus_digest, round.items_digest, round.grid_digest]
        digests.append(round.closure_digest or "open")
        named = zip(("corpus", "outputs", "grid", "closure"), digests, strict=True)
        excluded = "excluded:" + (",".join(round.excluded) or "none")
        parts = [*(f"{name}:{digest[:8]}" for name, digest in named), excluded, *parts]
        if round.is_training:
            parts.append(str(round.purpose))
        if round.facts_version != round.corpus_version:
            parts.append(f"facts:v{round.facts_version}")
        if round.simulated:
            parts.append("simulated answers")
    return " | ".join(filter(None, parts))


def results_signature(round: Round, method: str) -> str:
    settled = round.arbitration_digest
    return signature(round, f"arbitration:{settled[:8]} | {method}" if settled else method)


def agreement_method(rows: Sequence[Agreement]) -> str:
    levels = ",".join(sorted({row.level for row in rows}))
    methods = {row.method for row in rows if row.method}
    line = f"level:{levels} | interval:{','.join(sorted(methods)) or 'none'}"
    return f"{line} | seed:{BOOTSTRAP_SEED}" if methods - {Method.LOG_F} else line


def panels_signature(found: Comparison, method: str = "") -> str:
    """The outputs, grid and closure of each round."""
    parts = [f"reference:round{found.reference.number}"]
    for round in (panel.round for panel in found.panels):
        digests = round.items_digest, round.grid_digest, round.closure_digest
        own = "/".join(digest[:8] for digest in (*digests, round.arbitration_digest) if digest)
        excluded = f" excluded:{','.join(round.excluded)}" if round.excluded else ""
        parts.append(f"round{round.number}:{own}{excluded}")
    if found.direction:
        parts.append(f"direction:{found.direction}")
    parts += ["criteria:" + ",".join(found.criteria), method, f"vaglio:{__version__}"]
    if found.simulated:
        parts.append("simulated answers")
    return " | ".join(filter(None, parts))
