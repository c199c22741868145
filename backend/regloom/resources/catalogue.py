"""The public files that regloom can fetch, and the organisms that they are for, as catalogue.toml lists them."""

import difflib
import tomllib
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import urlsplit

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.words import quoted

NOT_FOR_COMMERCIAL_USE = "REGLOOM_RESOURCES_COMMERCIAL is set, which leaves out what forbids commercial use."


class ScanInputs(Model):
    """The names of resources."""

    motifs: str
    genome: str
    annotation: str
    id_map: str | None = None
    orthologs: str | None = None


class Resource(Model):
    name: str
    organism: str
    kind: Literal[
        "regulators", "prior", "evidence", "id_map", "gene_sets", "orthologs", "motifs", "sequences", "annotation"
    ]
    title: str
    url: str
    """The publisher's address."""
    file: str
    """Its name in a mirror and in the folder of downloads."""
    licence: str
    citation: str
    default: bool = True
    """Whether asking for its organism brings it."""
    in_runs: bool = True
    """Whether a run that asks for its organism uses it. Otherwise it waits in the library, to be chosen."""
    optional: bool = False
    """Whether such a run goes on, with a warning, if it cannot be had."""
    noncommercial: bool = False
    """Whether its licence forbids commercial use."""
    substitute_for: str | None = None
    """It is used only if that resource cannot be."""
    orthologs_of: str | None = None
    """The organism from which its publisher carried it over."""
    md5: str | None = None
    """Where the publisher states one."""
    made_from: ScanInputs | None = None
    """If it is not fetched but made here, as `regloom binding` would make it."""


class Organism(Model):
    """What its genes are called. Each pattern is matched against a whole name."""

    names: str
    shared_names: str = ""
    entrez: tuple[int, ...] = ()
    borrows: tuple[str, ...] = ()
    """Another organism's resources that it uses, with the orthologs that translate them."""


def _load() -> tuple[dict[str, Resource], dict[str, Organism]]:
    written = tomllib.loads(files("regloom.resources").joinpath("catalogue.toml").read_text(encoding="utf-8"))
    resources, organisms = {}, {}
    for organism, about in written["organisms"].items():
        for source, row in about.pop("files").items():
            name, file = f"{organism}-{source}", PurePosixPath(urlsplit(row["url"]).path).name
            resources[name] = Resource(
                name=name, organism=organism, **written["sources"][source] | {"file": file} | row
            )
        organisms[organism] = Organism(**about)
    return resources, organisms


RESOURCES, ORGANISMS = _load()


def named(name: str) -> Resource:
    if name not in RESOURCES:
        close = "".join(f" Did you mean {quoted(other)}?" for other in difflib.get_close_matches(name, RESOURCES, 1))
        raise InputError(f"There is no resource {quoted(name)}.{close} `regloom resources` lists them.")
    return RESOURCES[name]


def defaults(organism: str) -> list[Resource]:
    """All that asking for an organism brings."""
    if organism.lower() not in ORGANISMS:
        raise InputError(f"There are no resources for {quoted(organism)}. There are for {', '.join(ORGANISMS)}.")
    own = [each for each in RESOURCES.values() if each.organism == organism.lower() and each.default]
    return own + [RESOURCES[name] for name in ORGANISMS[organism.lower()].borrows]


def wanted(name: str) -> list[Resource]:
    """The resource of this name, or the default ones of this organism."""
    return defaults(name) if name.lower() in ORGANISMS else [named(name)]
