"""The checks of samples: how often a sound study is flagged, a planted fault is found, and a weighted run errs.

python benchmarks/quality.py DATA [simulated real planted weights limits speed] [--repeats N] [--first-seed N]

DATA holds a folder for each study. The limits in regloom/quality were set on seeds from 0, and the published figures
are from the default seeds, which start at 1,000.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd

import regloom
from harness import print_table
from regloom.io.reading import read
from regloom.pipeline.goals import parse_options
from regloom.pipeline.running import prepare_files
from regloom.quality import noise, swaps
from regloom.regulons import bulk
from regloom.resources.responses import random_genome

Row = dict[str, object]
GENOME = random_genome(2000, 40, np.random.default_rng(0))
REAL = {
    "airway": "group",
    "arabidopsis-heat": "condition",
    "foxa2": "group",
    "macrophage-il4": "treatment",
    "p53-mouse": "group",
    "tcell-course": "condition",
    "yeast-stress": "genotype",
    "arth800": "",
    "spellman": "",
    "bsubtilis": "",
    "leukemia": "group",
}
"""With the column across which two labels are swapped."""


@dataclass(frozen=True)
class Study:
    values: pd.DataFrame
    sheet: pd.DataFrame
    prior: Any

    def inputs(self) -> dict[str, Any]:
        return {
            "expression": self.values,
            "prior": self.prior,
            "samples": self.sheet.rename_axis("sample").reset_index(),
        }

    def run(self, **settings: Any) -> regloom.Activity:
        return regloom.activity(**self.inputs(), settings=settings, threads=1)

    def flags(self) -> dict[str, str]:
        quality = prepare_files(self.inputs(), {}, parse_options(method="activity")).quality
        return {one.sample: ", ".join(one.flags) for one in (quality.samples if quality else ()) if one.flags}

    def with_column(self, sample: str, values: Any) -> "Study":
        return replace(self, values=self.values.assign(**{sample: values}))


@dataclass(frozen=True)
class Design:
    name: str
    size: int
    """Samples in a group."""
    groups: int = 2
    effect: float = 1.5
    """The change in activity of each of `drivers` regulators."""
    drivers: int = 2
    donors: str = ""
    """paired, or nested for donors of two samples each."""
    batches: str = ""
    """named, or hidden if the sheet does not say."""
    depth_spread: float = 0.25
    noise_spread: float = 0.15
    """The standard deviations of the samples' logged depths, and of their logged noise."""
    response_spread: float = 0.15
    case_noise: float = 1.0
    """How much more the samples vary outside the control group."""


DESIGNS = [
    Design("2 against 2", 2),
    Design("3 against 3", 3),
    Design("3 against 3, no effect", 3, effect=0),
    Design("4 against 4, a strong effect", 4, effect=3, drivers=12),
    Design("4 paired donors", 4, donors="paired"),
    Design("6 paired donors who respond unequally", 6, donors="paired", effect=3, drivers=6, response_spread=0.4),
    Design("3 donors a side, two samples each", 6, donors="nested"),
    Design("6 against 6 in named batches", 6, batches="named"),
    Design("3 against 3 in hidden batches", 3, batches="hidden"),
    Design("6 against 6 in hidden batches", 6, batches="hidden"),
    Design("4 against 4, uneven depth", 4, depth_spread=0.6),
    Design("12 against 12, uneven depth and noise", 12, depth_spread=0.6, noise_spread=0.25),
    Design("6 groups of 3", 3, groups=6),
    Design("4 groups of 2", 2, groups=4),
    Design("20 tumours against 20 normals", 20, case_noise=2, noise_spread=0.25, response_spread=0.4),
]


def simulate(design: Design, rng: np.random.Generator) -> Study:
    """Donors, batches and samples each have activities of their own, and levels of single genes with heavy tails."""
    n_genes, n_regulators = GENOME.effects.shape
    group, place = np.divmod(np.arange(design.groups * design.size), design.size)
    sheet = pd.DataFrame({"group": [f"treated{number}" if number else "control" for number in group]})
    gene_spread = rng.lognormal(0, 0.4, (n_genes, 1))

    def own(levels: Any, spread: float) -> Any:
        count = levels.max() + 1
        shared = GENOME.effects @ rng.normal(0, spread, (n_regulators, count))
        return (shared + gene_spread * spread * rng.standard_t(6, (n_genes, count)))[:, levels]

    changes = np.zeros((n_regulators, design.groups))
    for number in range(1, design.groups):
        changes[rng.choice(n_regulators, design.drivers, replace=False), number] = design.effect
    response = rng.lognormal(0, design.response_spread, len(group))
    scale = rng.lognormal(0, design.noise_spread, len(group)) * np.where(group > 0, design.case_noise, 1)
    logged = GENOME.abundance[:, None] + GENOME.effects @ changes[:, group] * response
    logged += own(np.arange(len(group)), 0.12) * scale
    if design.donors:
        donors = place if design.donors == "paired" else np.arange(len(group)) // 2
        sheet["donor"], logged = [f"D{number}" for number in donors], logged + own(donors, 0.3)
    if design.batches:
        batches = place % 2 if design.batches == "named" else rng.permutation(np.arange(len(group)) % 2)
        logged += own(batches, 0.25)
        if design.batches == "named":
            sheet["batch"] = [f"B{number}" for number in batches]
    depths = 1e6 * rng.lognormal(0, design.depth_spread, len(group))
    sheet.index = pd.Index([f"s{number:04}x" for number in range(len(group))])
    counts = rng.poisson(2**logged / (2**logged).sum(axis=0) * depths)
    return Study(pd.DataFrame(counts, list(GENOME.genes), sheet.index), sheet, GENOME.prior)


def real_study(data: Path, name: str) -> Study:
    matrix: Any = read(data / name / "expression.tsv.gz", "expression")
    values = pd.DataFrame(matrix.values, list(matrix.genes), list(matrix.samples))
    sheet = pd.read_csv(data / name / "samples.tsv", sep="\t", index_col=0, dtype=str, keep_default_na=False)
    return Study(values, sheet, {"any regulator": list(values.mean(axis=1).nlargest(50).index)})


Planted = tuple[Study, dict[str, str]]
"""A study with a fault, and the flag that each faulty sample should get."""
Fault = Callable[[Study, str, np.random.Generator], Planted]


def _thinned(study: Study, sample: str, share: Any, rng: np.random.Generator) -> Study:
    return study.with_column(sample, rng.binomial(study.values[sample].to_numpy(np.int64), share))


def swapped(study: Study, column: str, rng: np.random.Generator) -> Planted:
    labels = study.sheet[column]
    pairs = [pair for pair in combinations(labels.index, 2) if labels[pair[0]] != labels[pair[1]]]
    first, second = pairs[rng.integers(len(pairs))]
    exchanged = study.with_column(first, study.values[second]).with_column(second, study.values[first])
    return exchanged, {first: "swap", second: "swap"}


def degraded(strength: float, count: int = 1) -> Fault:
    """Each gene keeps a share of its reads, as long transcripts keep fewer. The depth stays what it was."""

    def plant(study: Study, _: str, rng: np.random.Generator) -> Planted:
        samples, loss = rng.choice(study.sheet.index, count, replace=False), rng.random(len(study.values))
        for sample in samples:
            left = study.values[sample].to_numpy() * 2 ** (-strength * rng.uniform(0.8, 1.2) * loss)
            study = study.with_column(sample, rng.poisson(left * study.values[sample].sum() / left.sum()))
        return study, dict.fromkeys(samples, "degraded")

    return plant


def shallow(study: Study, _: str, rng: np.random.Generator) -> Planted:
    sample, depths = rng.choice(study.sheet.index), study.values.sum()
    return _thinned(study, sample, min(1, 0.05 * depths.median() / depths[sample]), rng), {sample: "shallow"}


def copied(study: Study, _: str, rng: np.random.Generator) -> Planted:
    first, second = rng.choice(study.sheet.index, 2, replace=False)
    return study.with_column(second, study.values[first]), {first: "duplicate", second: "duplicate"}


def sequenced_twice(study: Study, _: str, rng: np.random.Generator) -> Planted:
    first, second = rng.choice(study.sheet.index, 2, replace=False)
    halved = _thinned(study, first, 0.5, rng)
    both = halved.with_column(second, study.values[first] - halved.values[first])
    return both, {first: "duplicate", second: "duplicate"}


FAULTS: dict[str, Fault] = {
    "swap": swapped,
    "degraded up to 16-fold": degraded(4),
    "degraded up to 4-fold": degraded(2),
    "two degraded": degraded(4, 2),
    "5% of the depth": shallow,
    "copy": copied,
    "sequenced twice": sequenced_twice,
}


def _draws(options: argparse.Namespace, share: int = 1) -> Iterator[np.random.Generator]:
    return (np.random.default_rng(options.first_seed + seed) for seed in range(max(1, options.repeats // share)))


def simulated(options: argparse.Namespace) -> Iterator[Row]:
    total = 0
    for design in DESIGNS:
        found = [simulate(design, rng).flags() for rng in _draws(options)]
        total += sum(map(bool, found))
        kinds = Counter(flag for flags in found for flag in set(flags.values()))
        yield {"sound design": design.name, "flagged": f"{sum(map(bool, found))}/{len(found)}", "as": str(dict(kinds))}
    yield {"sound design": "all", "flagged": f"{total}/{len(DESIGNS) * options.repeats}", "as": ""}


def real(options: argparse.Namespace) -> Iterator[Row]:
    for name in REAL:
        study = real_study(options.data, name)
        yield {"study": name, "samples": len(study.sheet), "flags": str(study.flags())}


def planted(options: argparse.Namespace) -> Iterator[Row]:
    """A fault is found if every faulty sample gets its flag. `others` counts the runs that flag a sound sample too."""

    def row(name: str, column: str, draw: Callable[[np.random.Generator], Study], share: int) -> Row:
        cells: Row = {"study": name}
        others = runs = 0
        for title, fault in FAULTS.items():
            found = []
            for rng in _draws(options, share):
                study, right = fault(draw(rng), column, rng)
                flags = study.flags()
                found.append(all(flag in flags.get(sample, "") for sample, flag in right.items()))
                others, runs = others + bool(flags.keys() - right.keys()), runs + 1
            cells[title] = f"{sum(found)}/{len(found)}"
        return cells | {"others": f"{others}/{runs}"}

    for design in DESIGNS:
        if design.effect:
            yield row(design.name, "group", lambda rng, design=design: simulate(design, rng), 4)  # type: ignore[misc]
    for name, column in list(REAL.items())[:7]:
        study = real_study(options.data, name)
        if name != "foxa2":
            yield row(name, column, lambda _, study=study: study, 8)  # type: ignore[misc]


def weights(options: argparse.Namespace) -> Iterator[Row]:
    """Runs with one bad library: how many select anything when nothing changes, and find a regulator that does."""
    designs = [Design("3 against 3", 3), Design("4 paired donors", 4, donors="paired"), Design("6 against 6", 6)]
    for design, (title, fault) in product(designs, {"degraded": degraded(4), "shallow": shallow}.items()):
        null, true = Counter[str](), Counter[str]()
        for rng in _draws(options):
            run = fault(simulate(replace(design, effect=0), rng), "group", rng)[0].run()
            null.update(
                runs=1, weighted=int(run.tables["quality"]["weight"].min() < 1), selecting=int(not run.selected.empty)
            )
        for rng in _draws(options, 4):
            study, right = fault(simulate(replace(design, effect=0.8, drivers=1), rng), "group", rng)
            without = replace(study, values=study.values.drop(columns=list(right)))
            runs = {
                "weighted": study.run(),
                "equal weights": study.run(sample_weights="equal"),
                "left out": without.run(),
            }
            true.update(["runs", *(name for name, run in runs.items() if not run.selected.empty)])
        yield {
            "design": design.name,
            "library": title,
            "weighted": f"{null['weighted']}/{null['runs']}",
            "no effect": f"{null['selecting']}/{null['runs']}",
            **{f"effect, {name}": f"{true[name]}/{true['runs']}" for name in runs},
        }


def limits(options: argparse.Namespace) -> Iterator[Row]:
    """What looser and stricter limits would flag in sound studies, and find in faulty ones."""
    tried = [(noise, "DEGRADED_FROM", (2.0, 4.0, 8.0), degraded(2)), (swaps, "CHANCE", (0.5, 0.05, 0.005), swapped)]
    for module, name, values, fault in tried:
        for value in values:
            false = found = runs = 0
            with mock.patch.object(module, name, value):
                for design in DESIGNS:
                    for rng in _draws(options, 8):
                        sound = simulate(design, rng)
                        study, right = fault(sound, "group", rng)
                        false, runs = false + bool(sound.flags()), runs + 1
                        found += right.items() <= study.flags().items()
            yield {"limit": name, "value": value, "sound flagged": f"{false}/{runs}", "found": f"{found}/{runs}"}


def speed(options: argparse.Namespace) -> Iterator[Row]:
    rng = np.random.default_rng(options.first_seed)
    cohort = simulate(Design("", 600, batches="named"), rng)
    many_genes = pd.concat([cohort.values.rename(index=f"{{}}{'x' * copy}".format) for copy in range(10)])
    studies = {
        "airway": real_study(options.data, "airway"),
        "1,200 samples, 20,000 genes": swapped(replace(cohort, values=many_genes), "group", rng)[0],
        "600 paired patients": swapped(simulate(Design("", 600, donors="paired"), rng), "group", rng)[0],
    }
    check, spent = bulk.checked_samples, list[float]()

    def timed(*arguments: Any, **named: Any) -> Any:
        start = time.process_time()
        quality = check(*arguments, **named)
        spent.append(time.process_time() - start)
        return quality

    for name, study in studies.items():
        with mock.patch.object(bulk, "checked_samples", timed):
            flags = study.flags()
        yield {"study": name, "CPU seconds of the checks": round(spent[-1], 2), "flags": str(flags)}


def main() -> None:
    parts = {part.__name__: part for part in (simulated, real, planted, weights, limits, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--repeats", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    for name in options.parts:
        rows = parts[name](options)
        first = next(rows)
        print_table(list(first), (list(row.values()) for row in chain([first], rows)))


if __name__ == "__main__":
    main()
