"""Groups that show in the samples' names, or in their titles."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from regloom.io.tables import Columns, Names

REPLICATE = re.compile(r"(?<![a-z\d])(?:bio(?:logical)?[ _.-]?)?(?:r|rep|replicate|repeat)[ _.#-]*\d+(?![a-z\d])", re.I)
"""As in rep1, R2 and biological replicate 3."""
_LAST_LABEL = re.compile(r"(.*?)[ _.#-]*\(?((?<!\d)\d{1,2}|(?<![a-z])[a-h])\)?", re.I)
"""A stem and the number or letter that ends it, as in WT_1, WT2 and WT (c)."""
_WORD = re.compile(r"[^\W_]+")
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")
"""WT and 12, in WT12."""
_MOST_PARTS = 8
"""Words of a name that are each tried as a label."""
_FILE_PARTS = re.compile(
    r"^.*[/\\](?=[^/\\]+\.[bs]am$)|[._]?(sorted|Aligned.*out)?\.[bs]am$|[._]counts?$|^GSM\d+_", re.I
)
"""What a pipeline adds: the folder and ending of /data/WT_1.sorted.bam, or the start of GSM123_WT_1."""
_ILLUMINA_NUMBER = re.compile(r"(?<=\d)_S\d+$")
"""As in WT_1_S7."""


def bare_names(names: Names) -> Names:
    """WT_1 for /data/WT_1_S7.sorted.bam or GSM123_WT_1, if the names stay distinct."""
    bare = tuple(_ILLUMINA_NUMBER.sub("", _FILE_PARTS.sub("", name)) for name in names)
    return bare if len(set(bare)) == len(set(names)) else names


def namings(samples: Names, columns: Columns) -> list[Names]:
    """The names, and the titles of a GEO series, whose samples are named by accession."""
    return [bare_names(samples), *(cells for name, cells in columns.items() if "title" in name.lower() and all(cells))]


def conditions_from_names(names: Names) -> Names:
    """WT for WT_rep1 and WT_rep2, or nothing unless every name has such a label and some samples are replicates."""
    if not all(REPLICATE.search(name) for name in names):
        return ()
    return _if_groups(tuple(REPLICATE.sub("", name).strip(" _.,-()") for name in names))


def conditions_from_numbering(names: Names) -> Names:
    """WT for WT_1, WT2 or WT-c, or nothing unless every name ends so and the count starts again in each condition."""
    found = [match for name in names if (match := _LAST_LABEL.fullmatch(name))]
    if len(found) < len(names):
        return ()
    stems = tuple(match[1] for match in found)
    if len(words := {re.split(r"[ _.-]", match[0])[-1].removesuffix(match[2]) for match in found}) == 1:
        stems = tuple(stem.removesuffix(*words).rstrip(" _.-") for stem in stems)  # As the S of WT_S1 and KO_S1.
    commonest = Counter(match[2] for match in found).most_common(1)[0][1]
    return _if_groups(stems) if commonest > len(set(stems)) / 2 and len(set(stems)) <= len(names) * 2 / 3 else ()


def _if_groups(stems: Names) -> Names:
    return stems if all(stems) and 1 < len(set(stems)) < len(stems) else ()


def name_parts(names: Names) -> Iterator[Names]:
    """Every way to label the samples by part of their names: by one word or number, or by all up to one."""
    yield from filter(None, (conditions_from_names(names), conditions_from_numbering(names)))
    for pattern in (_WORD, _LETTERS_OR_DIGITS):
        parts = [pattern.findall(name) for name in names]
        # Where names differ in form, the second part means a time in one and a dose or a replicate in another.
        alike = Counter(map(len, parts)).most_common(1)[0][1] >= 0.9 * len(names)
        yield from zip_longest(*(words[: _MOST_PARTS if alike else 1] for words in parts), fillvalue="")
        yield tuple(words[-1] if words else "" for words in parts)
        yield tuple(" ".join(words[:-1]) for words in parts)
