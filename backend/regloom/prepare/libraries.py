"""What priors, evidence and gene sets have in common: each is a library of named lists of weighted genes."""

from pathlib import PurePath

import numpy as np

from regloom.core.regulons import Claims
from regloom.io.tables import GeneSets, Names, Prior
from regloom.io.text.headings import numbered
from regloom.prepare.inputs import Inputs

_COMPRESSED = (".gz", ".bz2", ".xz", ".zip")


def titles(inputs: Inputs, role: str) -> Names:
    """What to call each file of a role that takes several, such as "PROGENy" or "my_peaks". No two are the same."""
    files = [file for file in inputs.files if file.role == role]
    found = [file.resource.label if file.resource else _stem(file.name) for file in files]
    unnamed = role.replace("_", " ")
    return numbered([title or unnamed for title in found + [""] * (len(getattr(inputs, role)) - len(found))])


def _stem(name: str) -> str:
    path = PurePath("" if name.endswith("in memory)") else name)
    return PurePath(path.stem).stem if path.suffix in _COMPRESSED else path.stem


def as_prior(gene_sets: GeneSets) -> Prior:
    """The sets as regulators, and their members as targets."""
    number = {name: code for code, name in enumerate(gene_sets.sets)}
    sizes = [len(members) for members in gene_sets.sets.values()]
    members = [number.setdefault(gene, len(number)) for own in gene_sets.sets.values() for gene in own]
    weights = np.concatenate([gene_sets.weights.get(name) or np.ones(len(own)) for name, own in gene_sets.sets.items()])
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    edges = Claims.signed(owners, np.array(members, dtype=np.int32), weights)
    return Prior(tuple(number), edges.distinct(), "gene sets", notices=gene_sets.notices)
