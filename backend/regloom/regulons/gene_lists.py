"""Activity from a list of genes. The list becomes a signature: 1 or -1 for a listed gene, and 0 for any other."""

from dataclasses import replace

import numpy as np

from regloom.core.errors import InputError
from regloom.core.words import counted, examples, listed
from regloom.io.readers.gene_lists import GeneLists, from_gene_table
from regloom.io.tables import Expression, GeneTable, Layout, Names
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matching import GeneIndex
from regloom.prepare.settings import Preparation
from regloom.regulons.finished import among_targets, planned
from regloom.regulons.finished_options import check_options
from regloom.regulons.outcome import PlannedScoring
from regloom.regulons.scoring import Changes
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.targets import match_targets

_FEWEST_GENES = 3
"""The ranking for fewer genes would only list their regulators."""


def plan_lists(
    table: GeneTable, name: str, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    check_options("list", inputs, settings, preparation, history)
    history.notices.extend(table.notices)
    lists = _lists(table, inputs, history)
    signs = _signs(lists, history)
    background = _background(lists.background, signs, history)
    genes = (*sorted(signs), *background)
    history.step("read", f"Read {_described(lists)}.", (len(genes), 1))
    described = Expression(None, genes, (name,), Layout(format="list"))
    targets = match_targets(genes, described, inputs, settings, preparation, history, unlisted_too=not background)
    signature = np.array([signs.get(gene, 0.0) for gene in targets.genes])
    n_targeted = np.count_nonzero(signature[np.unique(targets.weights.indices)])
    if n_targeted < _FEWEST_GENES:
        raise InputError(
            f"Only {n_targeted:,} of the {counted(len(signs), 'listed gene')} ({examples(signs)}) are known targets, "
            f"and a ranking needs {_FEWEST_GENES}. Check the organism and the kind of name, or give a longer list."
        )
    changes = replace(Changes.of(np.full(len(signature), np.nan)), scored_as=signature, directed=not lists.genes)
    if not background:
        changes = among_targets(changes, targets)
        history.tell(
            "no_background",
            f"With no background, the {n_targeted:,} listed genes that are known targets are set against all other "
            "known targets. The genes that your experiment could detect would be a fairer background.",
        )
    if lists.genes:
        history.tell("no_direction", "The list gives no direction, so the ranking does not say who is up or down.")
    work = planned((name,), [changes], targets, settings, history, untested="a list of genes has no replicates")
    return replace(work, facts={"gene_list": _described(lists)})


def _lists(table: GeneTable, inputs: Inputs, history: History) -> GeneLists:
    lists, unused = from_gene_table(table)
    if unused:
        history.warn("unused_columns", f"The table was read as one list of genes, without {listed(unused)}.")
    if inputs.down is not None:
        history.notices.extend(inputs.down.notices)
        lists = replace(lists, genes=(), up=lists.up + lists.genes, down=lists.down + inputs.down.genes)
    if inputs.background is not None:
        history.notices.extend(inputs.background.notices)
        lists = replace(lists, background=lists.background + inputs.background.genes)
    if lists.genes and (lists.up or lists.down):
        raise InputError("Some genes are listed as up or down, and others with no direction. Give one kind of list.")
    return lists


def _signs(lists: GeneLists, history: History) -> dict[str, float]:
    if both := sorted(set(lists.up) & set(lists.down)):
        history.warn("up_and_down", f"Listed as both up and down, and so taken as unchanged: {listed(both)}.")
    signs = dict.fromkeys((*lists.genes, *lists.up), 1.0) | dict.fromkeys(lists.down, -1.0)
    for gene in both:
        del signs[gene]
    if len(signs) < _FEWEST_GENES:
        raise InputError(f"The list has {counted(len(signs), 'gene')}, and a ranking needs at least {_FEWEST_GENES}.")
    return signs


def _background(background: Names, signs: dict[str, float], history: History) -> Names:
    """The genes of the background that are not listed, under any spelling."""
    if not background:
        return ()
    distinct = tuple(sorted(set(background)))
    match = GeneIndex(distinct, {}).match(list(signs), "list")
    others = tuple(np.delete(np.array(distinct, dtype=object), match.genes).tolist())
    if len(others) < len(signs) / 2:
        raise InputError(
            f"The background has only {counted(len(others), 'gene')} besides the {len(signs):,} listed. It should "
            "hold every gene that could have been listed, such as all that are expressed."
        )
    # A background may well be given without the listed genes, but not with some of them.
    if match.summary.matched and match.summary.misses:
        outside = counted(len(signs) - match.summary.matched, "listed gene")
        history.tell("outside_background", f"Added to the background: {outside} ({examples(match.summary.misses)}).")
    return others


def _described(lists: GeneLists) -> str:
    sizes = f"{len(set(lists.up)):,} up and {len(set(lists.down)):,} down"
    changed = f"a list of {counted(len(lists.genes), 'gene')}" if lists.genes else f"lists of genes, {sizes}"
    return changed + (f", with a background of {len(set(lists.background)):,}" if lists.background else "")
