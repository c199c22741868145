"""Protein interactions: from the rows of any format to distinct pairs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, pair_ends, pair_keys
from regloom.core.errors import InputError
from regloom.core.words import counted, listed, quoted
from regloom.io.options import ReadOptions
from regloom.io.readers import pairs
from regloom.io.readers.interactions import biogrid, mitab, plain
from regloom.io.readers.interactions.rows import Rows
from regloom.io.tables import Interactions
from regloom.io.text import names
from regloom.io.text.dates import date_notices
from regloom.io.text.delimited import Delimited
from regloom.io.text.tokenizer import Text

STRING_FLOOR = 0.4
"""What STRING calls medium confidence, and shows by default."""
_ONE_SIDED = 3
"""Either partner of an interaction may come first, but regulators are several times fewer than their targets."""
_COMMON_NAMES = {"human": "9606", "mouse": "10090", "rat": "10116", "yeast": "559292", "fly": "7227", "worm": "6239"}


class _Collector:
    """Keeps a number for each pair and nothing else of a row, so that memory is 16 bytes a row."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.proteins = pairs.Numbering()
        self.taxa = pairs.Numbering()
        self.other_names: dict[int, Mapping[str, str]] = {}
        self.rows_by_taxon: Counter[int] = Counter()
        self.left_out: Counter[str] = Counter()
        self.rows = 0
        self.named_at: tuple[set[int], set[int]] = set(), set()
        """The proteins seen at the first end of a row, and at the second."""
        self.keys: list[Ints] = []
        self.scores: list[Floats] = []

    def add(self, rows: Rows) -> None:
        first, second = map(self.proteins, rows.ends)
        self.rows += len(first)
        for seen, named in zip(self.named_at, (first, second), strict=True):
            seen.update(np.flatnonzero(np.bincount(named)).tolist())
        keep = np.ones(len(first), dtype=bool)
        unnamed = self.proteins.numbers.get("", -1)
        for reason, unwanted in (
            ("without both names", (first == unnamed) | (second == unnamed)),
            ("of other organisms", self._foreign(rows)),
            ("not physical", ~rows.physical if rows.physical is not None and self.options.physical_only else None),
            ("reported not to interact", rows.refuted),
            ("with a score of 0", None if rows.score is None else rows.score == 0),
            ("of a protein with itself", first == second),
        ):
            if unwanted is not None:
                self.left_out[reason] += int((keep & unwanted).sum())
                keep &= ~unwanted
        if rows.other_names:
            kept = np.flatnonzero(keep)
            for end, codes in enumerate((first, second)):
                proteins, places = np.unique(codes[kept], return_index=True)
                for code, place in zip(proteins.tolist(), places.tolist(), strict=True):
                    if code not in self.other_names:
                        self.other_names[code] = rows.other_names(int(kept[place]), end)
        self.keys.append(pair_keys(first, second)[keep])
        if rows.score is not None:
            self.scores.append(rows.score[keep])

    def _foreign(self, rows: Rows) -> Bools | None:
        if rows.organisms is None:
            return None
        first, second = map(self.taxa, rows.organisms)
        self.rows_by_taxon.update(dict(enumerate(np.bincount(first).tolist())))
        if not self.options.organism:
            return None
        wanted = np.array([_is_organism(taxon, self.options.organism) for taxon in self.taxa.numbers], dtype=bool)
        return np.asarray(~(wanted[first] & wanted[second]))

    def organisms(self) -> tuple[str, ...]:
        """Commonest first."""
        taxa = sorted(self.taxa.numbers, key=lambda taxon: -self.rows_by_taxon[self.taxa.numbers[taxon]])
        by_id = {taxon.split(" ")[0]: taxon.strip() for taxon in reversed(taxa)}
        return tuple(
            taxon.strip() for taxon in taxa if by_id[taxon.split(" ")[0]] == taxon.strip() and taxon[:1].isdigit()
        )

    def distinct(self) -> tuple[Ints, Floats | None]:
        """Each pair once, with its best score."""
        keys = np.concatenate(self.keys)
        self.keys.clear()
        order = np.argsort(keys)
        keys = keys[order]
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
        keys = keys[starts]
        if not self.scores or not len(keys):
            return keys, None
        scores = np.concatenate(self.scores)
        self.scores.clear()
        return keys, np.fmax.reduceat(scores[order], starts)


def format_and_rows(table: Delimited) -> tuple[str, Iterator[Rows]]:
    """The name of a table's format, and its rows in blocks, which are read only when they are asked for."""
    if not table.options.pair_columns:
        if biogrid.is_biogrid(table):
            return "BioGRID", biogrid.rows(table)
        if mitab.is_mitab(table):
            return "PSI-MITAB", mitab.rows(table)
        if pairs.is_sif(table):
            return "SIF", plain.sif_rows(table)
    return "STRING" if "combinedscore" in table.keys else "pairs", plain.rows(table)


def read(text: Text, options: ReadOptions) -> Interactions:
    table = Delimited(text, options, pairs.is_header)
    format_, blocks = format_and_rows(table)
    collector = _Collector(options)
    for rows in blocks:
        collector.add(rows)
    keys, score = collector.distinct()
    organisms = collector.organisms()
    _report_rows(table, collector, organisms, len(keys))
    n_first, n_second = map(len, collector.named_at)
    if format_ == "pairs" and table.find(names.FIRST_END) is None and n_second >= max(_ONE_SIDED * n_first, 20):
        table.tell(
            "one_sided_pairs",
            f"Its first column has {counted(n_first, 'name')} and its second {n_second:,}, as in a list of regulators "
            "and their targets. If that is what it is, give it as a prior, and not as protein interactions.",
            warn=True,
        )
    score, strong = _scaled_and_floored(table, score, format_)
    below_floor = 0
    if score is not None and strong is not None:
        below_floor, keys, score = int((~strong).sum()), keys[strong], score[strong]
    has_channels = format_ == "STRING" and table.find("coexpression") is not None
    if has_channels or table.keys == ["protein1", "protein2", "combinedscore"]:
        table.tell(
            "string_functional",
            "Unless this is one of STRING's physical.links files, its scores include co-expression and text mining, "
            "which makes them a partly circular prior. The physical.links file is the better one.",
        )

    ends = [end.astype(np.int32) for end in pair_ends(keys)]
    used = np.zeros(len(collector.proteins.numbers), dtype=bool)
    used[ends[0]] = used[ends[1]] = True
    renumbered = np.cumsum(used, dtype=np.int32) - 1
    proteins = tuple(name for name, code in collector.proteins.numbers.items() if used[code])
    others = [collector.other_names.get(code, {}) for code in np.flatnonzero(used).tolist()]
    headings = dict.fromkeys(heading for other in others for heading in other)
    return Interactions(
        proteins,
        renumbered[ends[0]],
        renumbered[ends[1]],
        score,
        collector.rows,
        identifiers={heading: tuple(other.get(heading, "") for other in others) for heading in headings},
        notices=table.notices + date_notices(proteins),
        below_floor=below_floor,
        format=format_,
        understood=table.options,
        choices=table.choices.model_copy(update={"organisms": organisms, "id_columns": ()}),
    )


def _is_organism(taxon: str, wanted: str) -> bool:
    wanted = _COMMON_NAMES.get(wanted.lower(), wanted.lower().removeprefix("taxid:"))
    if number := re.match(r"\d+\b", wanted):
        return taxon.split(" ")[0] == number[0]
    return taxon.lower().partition(" ")[2].startswith(wanted)


def _report_rows(table: Delimited, collector: _Collector, organisms: tuple[str, ...], n_pairs: int) -> None:
    wanted = table.options.organism
    if wanted and organisms and not any(_is_organism(taxon, wanted) for taxon in collector.taxa.numbers):
        raise InputError(f"It has no organism {quoted(wanted)}. It has {listed(organisms, 8)}.")
    left_out = ", ".join(f"{count:,} {reason}" for reason, count in collector.left_out.items() if count)
    if not n_pairs:
        raise InputError(f"It has no pair to use. Rows left out: {left_out or 'none'}.")
    if left_out:
        table.tell("interactions_left_out", f"Of {counted(collector.rows, 'row')}, these were left out: {left_out}.")
    if wanted and not organisms:
        table.tell(
            "organism_unused", "The file has no column of organisms, so the option 'organism' was not used.", warn=True
        )
    if not wanted and len(organisms) > 1:
        table.tell(
            "several_organisms",
            f"The file mixes {len(organisms)} organisms ({listed(organisms, 3)}), whose genes may share names. "
            "All were kept. Set the option 'organism' to keep one.",
            warn=True,
        )


def _scaled_and_floored(table: Delimited, score: Floats | None, format_: str) -> tuple[Floats | None, Bools | None]:
    """Scores from 0 to 1, and which of them reach the floor, if there is one."""
    floor = table.options.min_score
    if score is not None and (score < 0).any():
        table.tell(
            "scores_unused", "Some scores are negative, so they are not confidences and were not used.", warn=True
        )
        score = None
    if score is None or np.isnan(score).all():
        if floor:
            table.tell("floor_unused", "The file has no scores, so the option 'min_score' was not used.", warn=True)
        return None, None
    highest = float(np.nanmax(score))
    scale = 1.0 if highest <= 1 else 1000.0 if format_ == "STRING" and highest <= 1000 else highest
    if scale == highest > 1:
        table.tell("scores_scaled", f"Scores were divided by the highest, {highest:g}, to lie between 0 and 1.")
    score = score / scale
    if (unscored := np.isnan(score)).any():
        score[unscored] = np.median(score[~unscored])
        table.tell("scores_missing", f"{counted(int(unscored.sum()), 'pair')} without a score took the median score.")
    if floor is None and format_ == "STRING":
        floor = STRING_FLOOR
    if not floor:
        return score, None
    floor = floor if floor <= 1 else floor / (scale if scale > 1 else 1000)
    table.settle(min_score=floor)
    strong = score >= floor
    if not strong.all():
        message = (
            f"{int(strong.sum()):,} of {counted(len(score), 'pair')} reach the score floor of {floor:g} and are used."
        )
        table.tell("score_floor", f"{message} The option 'min_score' moves it.", warn=not strong.any())
    return score, strong
