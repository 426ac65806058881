"""How often the panels' 95% intervals hold the true value, in simulated studies.

Run it as `python tests/benchmarks/panel_coverage.py [STUDIES]`.
"""

import sys

import numpy as np

from vaglio.analysis.panels import Contender, Frame, closeness, differences

# Documents, items in each, criteria, raters, levels (2 is pass/fail), and the mean before rounding.
SETTINGS = {
    "8 documents, 7 raters, 1-5": (8, 2, 5, 7, 5, 4.4),
    "8 documents, 1 rater, nearly all 5s": (8, 2, 5, 1, 5, 5.3),
    "8 documents, one criterion": (8, 2, 1, 7, 5, 4.0),
    "5 documents of one item": (5, 1, 5, 7, 5, 4.0),
    "30 documents, 3 raters, 1-5": (30, 4, 3, 3, 5, 4.0),
    "8 documents, 0-100": (8, 5, 1, 3, 101, 70),
    "8 documents, pass/fail, 14% fail": (8, 10, 1, 2, 2, -0.2),
    "8 documents, pass/fail, 4% fail": (8, 10, 1, 2, 2, -0.65),
}


def study(random, documents, each, criteria, raters, levels, centre):
    """Two equally good panels. Quality, and each panel's slant, vary by document and by item."""
    document, unit = np.repeat(np.arange(documents), each), 20 if levels > 5 else 1
    scale = np.arange(levels) + (levels == 5)

    def varied(*spreads):
        by_item = random.normal(0, spreads[0], documents)[document]
        by_item += random.normal(0, spreads[1], len(document))
        return by_item[:, None] + random.normal(0, spreads[2], (len(document), criteria))

    def rated(latent, count, noise):
        given = centre + unit * (latent + random.normal(0, noise, (count, *latent.shape)))
        return given.round().clip(scale[0], scale[-1]).mean(0)

    quality = varied(0.3, 0.3, 0.45)
    # Where a panel gives nearly all 5s, the reference is stricter.
    reference = rated(quality - 0.9 * (levels == 5 and centre > 5), 1, 0.2)
    frame = Frame(reference, document, np.arange(len(document)), {}, tuple(scale), levels == 2)
    panels = (rated(quality + varied(0.25, 0.2, 0.2) - 0.15, raters, 0.5) for _ in "ab")
    return frame, [Contender.of(name, own, frame) for name, own in zip("ab", panels, strict=True)]


def summary(held, studies):
    if not held:
        return "always withheld"
    error = np.std(held) / np.sqrt(len(held))
    return f"{np.mean(held):.1%} ± {error:.1%} ({1 - len(held) / studies:.0%})"


def main(studies):
    print("Setting: coverage where an interval is shown ± simulation error (share withheld)")
    for name, (documents, *rest) in SETTINGS.items():
        random = np.random.default_rng(1)
        frame, panels = study(random, 20_000, *rest)
        true, held = closeness(frame, panels[0])[0], {"mae": [], "bias": [], "rho": [], "pair": []}
        for _ in range(studies):
            frame, panels = study(random, documents, *rest)
            row, pair = closeness(frame, panels[0])[0], differences(frame, panels)[0]
            for key in ("mae", "bias", "rho"):
                if (low := getattr(row, f"{key}_low")) is not None:
                    held[key].append(low <= getattr(true, key) <= getattr(row, f"{key}_high"))
            if pair.low is not None:
                held["pair"].append(pair.low <= 0 <= pair.high)
        shares = (f"{key} {summary(found, studies)}" for key, found in held.items())
        print(f"{name}: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2_000)
