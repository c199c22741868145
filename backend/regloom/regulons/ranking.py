"""The score that names the driver: every library's evidence for a regulator, joined.

Each library gives two standardised statistics: T, of the signature on the targets' signed weights, and U, of its size,
which credits targets that respond whichever way. The evidence for a regulator is sum(a U) + |sum(b T)|, with weights
fitted so that this is the log odds of its being the one that was perturbed, up to a constant.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Progress, blocks, ignore_progress
from regloom.regulons import libraries, own_gene
from regloom.regulons.background import Background
from regloom.regulons.presence import Presence, in_table
from regloom.regulons.scoring import CONTRASTS_AT_ONCE, Changes, Scores, Support, count_targets, precision
from regloom.regulons.statistics import spreads, standardised, statistics
from regloom.regulons.targets import Targets
from regloom.stats.activity import Weights

MOST_GENERIC = 3.5
"""The most that a regulator gets from the cell cycle alone: a little above the best of a contrast with no signal. So
the best of them comes first when nothing else changed, and after a driver otherwise."""
_CLEAR_DIRECTION = 0.1
"""The signed evidence below which the score shrinks to 0, so that it does not jump where its sign turns."""
_STANDS_OUT = 2.0
LEAST_WITHOUT_BEST = 2.3
"""The z that must be left without a regulator's best target. See benchmarks/drivers.py."""
_ONE_GENE_SHARE = 1 / 3
_CELL_CYCLE_SHARE = 0.4
_STORED_PARTS = 3
"""The numbers that `Support` keeps for each library and regulator."""


@dataclass(frozen=True)
class Features:
    """Against one background. The first three are (n_libraries, n_regulators, n_contrasts)."""

    signed: Floats
    unsigned: Floats
    present: Bools
    z: Floats
    """(n_regulators, n_contrasts) the test of its known and bound targets against other regulators' targets."""


def features(targets: Targets, background: Background, changes: Sequence[Changes], min_targets: int) -> Features:
    """A list of genes without directions has only sizes, which then stand in for both."""
    signatures = np.column_stack([_centred(one.signature) for one in changes])
    found = statistics(targets.sources, background, signatures, np.abs(signatures), min_targets)
    t = np.where([one.directed for one in changes], found.signed, np.maximum(found.unsigned, 0))
    tested = _naming(targets)
    weights = (_weights(targets)[0] * found.present)[tested]
    known = np.array([one.kind == "known targets" for one in targets.sources])
    z = np.sum(weights * np.where(known[:, None, None], t, t / spreads(t, found.present))[tested], axis=0)
    z /= np.sqrt(np.maximum(np.sum(weights**2, axis=0), 1e-12))
    return Features(standardised(t, found.present), standardised(found.unsigned, found.present), found.present, z)


def _naming(targets: Targets) -> Bools:
    """(n_libraries,) those whose genes are taken for targets."""
    kinds = {one.kind for one in libraries.naming_targets(targets.sources)}
    return np.array([one.kind in kinds for one in targets.sources])


def _centred(signature: Floats) -> Floats:
    measured = ~np.isnan(signature)
    return np.asarray(signature.astype(np.float64) - (np.median(signature[measured]) if measured.any() else 0))


def _weights(targets: Targets) -> Floats:
    """(2, n_libraries, n_regulators, 1) of the signed and of the unsigned statistics."""
    each = [
        np.outer(libraries.WEIGHTS[one.kind], one.share * libraries.reliability(one.sizes)) for one in targets.sources
    ]
    return np.stack(each, axis=1)[..., None]


def ranked(
    targets: Targets,
    scores: Sequence[Scores],
    presences: Sequence[Presence],
    min_targets: int,
    progress: Progress = ignore_progress,
) -> list[Scores]:
    """The scores of `targets.joined`, with the joined score and its test in place of ULM's."""
    done: list[Scores] = []
    stored = precision(_STORED_PARTS * len(targets.sources) * len(targets.regulators) * len(scores))
    for part in blocks(len(scores), CONTRASTS_AT_ONCE):
        changes, generic = [one.changes for one in scores[part]], targets.backgrounds
        views = [features(targets, one, changes, min_targets) for one in (generic.adjusted, generic.plain) if one]
        counts = count_targets(targets.weights, ~np.isnan(np.column_stack([one.signature for one in changes])))
        for column, (one, presence) in enumerate(zip(scores[part], presences[part], strict=True)):
            done.append(_joined(targets, views, column, replace(one, targets=counts[:, column]), presence, stored))
        progress(part.stop / len(scores))
    return done


def ranked_finished(
    targets: Targets,
    changes: Sequence[Changes],
    min_targets: int,
    progress: Progress = ignore_progress,
    *,
    mean_counts: bool = False,
) -> list[Scores]:
    """For contrasts that come without their samples. With `mean_counts`, their means are of counts."""
    blank, count = np.full(len(targets.regulators), np.nan), len(targets.regulators)
    unranked = [Scores(one, blank, blank, np.zeros(count, int), np.ones(count, bool), blank) for one in changes]
    presences = [in_table(one.mean, one.p_value, targets.own_genes, of_counts=mean_counts) for one in changes]
    return ranked(targets, unranked, presences, min_targets, progress)


def _joined(
    targets: Targets,
    views: Sequence[Features],
    column: int,
    scores: Scores,
    presence: Presence,
    stored: type[np.floating],
) -> Scores:
    """One contrast. Regulators are taken from the adjusted view, but the cell cycle's best may take the plain one."""
    weights, changes = _weights(targets)[..., 0], scores.changes
    joined, centred = targets.joined if changes.directed else abs(targets.joined), _centred(changes.signature)
    measured, signature = ~np.isnan(centred), np.nan_to_num(centred)
    total, dividing = joined @ signature, joined @ (signature * targets.backgrounds.cell_cycle)
    follows_division = dividing * total > _CELL_CYCLE_SHARE * total**2
    signed, unsigned, z = (
        np.array([getattr(view, name)[..., column] for view in views]) for name in ("signed", "unsigned", "z")
    )
    direction = np.sum(weights[0] * signed, axis=1) if changes.directed else np.ones(z.shape)
    parts = weights[0] * signed * np.sign(direction)[:, None] + weights[1] * unsigned
    evidence = parts.sum(axis=1)
    # One regulator stands for the cell cycle, lest its many relatives crowd out the driver's rivals.
    plain = np.where(follows_division & ~presence.silent, evidence[1:], 0)
    stands_for_it = (plain > 0) & (plain == plain.max(initial=0))
    evidence[1:] = np.where(stands_for_it, MOST_GENERIC * np.tanh(plain / MOST_GENERIC), -np.inf)
    view, rows = evidence.argmax(axis=0), np.arange(len(targets.regulators))
    evidence, direction = evidence[view, rows], direction[view, rows]
    z = z[np.argmax(z * direction, axis=0), rows]

    rests_on, left = _one_gene(joined, signature, z)
    evidence = evidence * left
    place = own_gene.places(np.abs(centred), targets.own_genes)
    cycling = np.append(targets.backgrounds.cell_cycle, 0)[targets.own_genes]
    # Its own change counts only as far as its targets show anything.
    evidence += own_gene.change_odds(place, int(measured.sum()), cycling) * np.tanh(np.maximum(evidence, 0))
    evidence += own_gene.faint_odds(presence, targets.unlisted)
    # In this unit, a regulator of a single library scores about the t value of its targets.
    unit = np.hypot(*libraries.WEIGHTS[libraries.naming_targets(targets.sources)[0].kind])
    support = Support(
        present=views[0].present[..., column],
        signed=signed[view, :, rows].T.astype(stored),
        unsigned=unsigned[view, :, rows].T.astype(stored),
        contribution=(parts[view, :, rows].T / unit).astype(stored),
        rests_on=rests_on,
        cell_cycle=follows_division & (np.abs(z) >= _STANDS_OUT),
        perturbed=own_gene.looks_perturbed(place, changes.p_value, targets.own_genes),
    )
    return replace(
        scores,
        score=np.logaddexp(0, evidence / unit) * np.tanh(direction / _CLEAR_DIRECTION),
        activity=z,
        p_targets=2 * ndtr(-np.abs(z)),
        scored=scores.scored & support.present[_naming(targets)].any(axis=0),
        support=support,
        presence=presence,
    )


def _one_gene(weights: Weights, signature: Floats, z: Floats) -> tuple[Ints, Floats]:
    """For each regulator, the gene without which it would not stand out, or -1.

    Also the share of its evidence that is left if that gene counts no more than the next best.
    """
    genes, left = np.full(len(z), -1), np.ones(len(z))
    for row in np.flatnonzero(np.abs(z) >= _STANDS_OUT).tolist():
        own = slice(*weights.indptr[row : row + 2])
        contributions = weights.data[own] * signature[weights.indices[own]] * np.sign(z[row])
        best, total = int(contributions.argmax()), contributions.sum()
        share = min(contributions[best] / total, 1) if total > 0 else 0
        others = 1 - weights.data[own][best] ** 2 / np.sum(weights.data[own] ** 2)
        if share >= _ONE_GENE_SHARE and abs(z[row]) * (1 - share) < LEAST_WITHOUT_BEST * np.sqrt(others) + 1e-9:
            second = np.delete(contributions, best).max(initial=0)
            genes[row], left[row] = weights.indices[own][best], 1 - share * (1 - second / contributions[best])
    return genes, left
