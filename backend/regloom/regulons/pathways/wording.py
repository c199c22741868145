"""Pathways, genes and complexes in words. The sentences are made from a run's tables, so a stored run has them too."""

import re
from collections.abc import Mapping

import pandas as pd

from regloom.core.fitted import Fitted
from regloom.core.record import Record, Verdict
from regloom.core.result_tables import ResultTable
from regloom.core.words import counted, joined, shortened

Tables = Mapping[str, ResultTable]

NEAREST = "A pathway that a collection lacks shows as its nearest one."
_NONE_SELECTED = "No pathway is selected."
_WEIGHTED_FDR = (
    "Genovese CR, Roeder K, Wasserman L (2006). False discovery control with p-value weighting. Biometrika 93:509-524."
)
_MOST_NAMED = 2
"""Of one collection's pathways in a sentence."""
_MSIGDB_NAME = re.compile(r"(?:HALLMARK|REACTOME|GOBP|GOCC|GOMF|KEGG|WP|BIOCARTA|PID)_([A-Z0-9_]+)")
"""As in HALLMARK_INTERFERON_ALPHA_RESPONSE."""
_ABBREVIATION = re.compile(r".*\d.*|[^AEIOUY]+|[DR]NA|[MRT]RNA|TNFA|MYC|KRAS|JAK|AKT|MTOR|EGFR|MAPK|UV|ATP|I{1,3}")
"""A word that stays in capitals: one with a digit (E2F) or no vowel (TGF), or a common one such as DNA."""


def pathway_label(name: str) -> str:
    """MSigDB's names as words, such as "E2F targets" for HALLMARK_E2F_TARGETS. Any other name stays as it is."""
    if not (found := _MSIGDB_NAME.fullmatch(name)):
        return name
    words = [word if _ABBREVIATION.fullmatch(word) else word.lower() for word in found[1].split("_")]
    label = " ".join(words)
    return label[0].upper() + label[1:]


def pathway_sentence(tables: Tables, contrast: str) -> str:
    """The leading pathways of each collection, or "" for a run without gene sets."""
    rows = _rows(tables, "pathways", contrast)
    if not len(rows):
        return ""
    about = _rows(tables, "contrasts", contrast).iloc[0]
    tested, is_type = rows["q_value"].notna().any(), about["kind"] == "marker"
    if tested:
        rows = rows[rows["selected"]]
    if is_type:  # A cell type is marked by what it has more of.
        rows = rows[rows["score"] > 0]
    if not (leaders := _leaders(rows, directed=about["directed"] and not is_type)):
        return _NONE_SELECTED if tested else ""
    caveat = "" if tested else ", with no error rate,"
    if is_type:
        return f"The pathways that most set {shortened(contrast)} apart{caveat} are {leaders}."
    return f"Selected pathways are led by {leaders}." if tested else f"The strongest pathways{caveat} are {leaders}."


def _leaders(rows: pd.DataFrame, *, directed: bool) -> str:
    # With many collections, one name from each is as much as a sentence can hold.
    phrases, most = [], _MOST_NAMED if rows["collection"].nunique() <= 2 else 1
    for collection, own in rows[rows["group"] == rows["pathway"]].groupby("collection", sort=False):
        strength = own["score"].abs()
        named = own[2 * strength >= strength.iloc[0]].head(most)
        names = [
            shortened(pathway_label(pathway)) + (f" ({'up' if score > 0 else 'down'})" if directed else "")
            for pathway, score in zip(named["pathway"], named["score"], strict=True)
        ]
        phrases.append(f"{joined(names)} in {collection}")
    return ", and ".join(phrases) if len(phrases) < 3 else "; ".join(phrases)


def gene_sentence(tables: Tables, contrast: str, fdr: float) -> str:
    """How many genes go up and down, or "" where they have no p-values."""
    rows = _rows(tables, "contrasts", contrast)
    if "genes_tested" not in rows or rows["genes_tested"].isna().all():
        return ""
    tested, up, down = (int(rows[name].iloc[0]) for name in ("genes_tested", "genes_up", "genes_down"))
    if not up + down:
        return f"None of the {counted(tested, 'gene')} changes at a false discovery rate of {fdr:.3g}."
    return (
        f"Of {counted(tested, 'gene')}, {counted(up, 'goes', 'go')} up and {down:,} down at a false discovery rate of "
        f"{fdr:.3g}."
    )


def complex_sentence(tables: Tables, contrast: str) -> str:
    """The strongest finding whose members bind each other, or ""."""
    rows = _rows(tables, "complexes", contrast)
    if not len(rows):
        return ""
    members = [shortened(name) for name in rows["members"].iloc[0].split(",")]
    return f"{joined(members)} rest on the same targets and bind each other, so they may act as one complex."


def _rows(tables: Tables, name: str, contrast: str) -> pd.DataFrame:
    if name not in tables:
        return pd.DataFrame()
    return tables[name].take(tables[name].rows({"contrast": [contrast]})).frame


def extended_verdict(verdict: Verdict, tables: Tables, contrast: str, fdr: float) -> Verdict:
    """With the genes, pathways and complexes of the contrast that the verdict is about."""
    pathways = pathway_sentence(tables, contrast)
    names_any = pathways not in ("", _NONE_SELECTED)
    found = [
        gene_sentence(tables, contrast, fdr),
        pathways,
        NEAREST if names_any else "",
        complex_sentence(tables, contrast),
    ]
    if not any(found):
        return verdict
    first, *others = filter(None, found)
    if len(tables["contrasts"]) > 1 and f" set {shortened(contrast)} apart" not in first:
        first = f"In {shortened(contrast)}, {first[0].lower()}{first[1:]}"
    return verdict.model_copy(update={"detail": " ".join([verdict.detail, first, *others])})


def method_sentences(record: Record) -> list[str]:
    fitted, sentences = record.fitted, []
    is_tested = any(not contrast["untested"] for contrast in fitted["contrasts"])
    if collections := fitted.get("collections"):
        sets = joined([f"{count:,} of {title}" for title, count in collections.items()])
        grouped = ", and those of one collection that rested on the same genes were grouped" * bool(fitted["contrasts"])
        sentences.append(f"Gene sets ({sets}) were scored {_how_scored(fitted)}{grouped}.")
    if "selected_pathways" in fitted:
        shared = " and over all, with an equal weight for each" if len(fitted["collections"]) > 1 else ""
        # Regulons that were learned from the samples lose their tests, while gene sets keep theirs.
        tests = "the same two tests" if is_tested else "two tests, against other genes and between the replicates"
        sentences.append(
            f"They took {tests}, with the false discovery rate controlled within each collection{shared}; "
            f"{counted(fitted['selected_pathways'], 'set was', 'sets were')} selected."
        )
    leading = "selected" if is_tested else "leading"
    if "pathway" in record.columns:
        sentences.append(
            f"A {leading} set was linked to a {leading} regulator if the genes that supported both were more than "
            "expected among the clearly changed genes, by a hypergeometric test with Benjamini and Hochberg's "
            f"correction, at {record.settings['fdr']}."
        )
    ppi = next((file for file in record.inputs if file.role == "ppi"), None)
    if ppi and fitted["contrasts"]:
        sentences.append(
            f"Protein interactions among the {leading} regulators were taken from {ppi.name}. Members of one finding "
            "that moved the same way were called a complex if each bound at least half of the others."
        )
    return sentences


def _how_scored(fitted: Fitted) -> str:
    """Between types of cell, the sets' activities are compared, and not the genes' changes."""
    of_types = [fitted["unit"] == "cells" and contrast["kind"] == "marker" for contrast in fitted["contrasts"]]
    if not of_types:
        return f"in each {'cell' if fitted['unit'] == 'cells' else 'sample'} as the regulators were"
    ways = ["by the standardised difference of their activity between each level and the other cells"] * any(of_types)
    ways += ["by the ULM t value of the genes' changes on their weights"] * (not all(of_types))
    return " and, in the other contrasts, ".join(ways)


def cited(record: Record) -> list[str]:
    return [_WEIGHTED_FDR] if "selected_pathways" in record.fitted and len(record.fitted["collections"]) > 1 else []
