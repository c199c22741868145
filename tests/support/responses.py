"""Simulated studies in which TF05, and no other regulator, responds."""

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from regloom.resources.responses import counts, random_genome

GENOME = random_genome(600, 16, np.random.default_rng(0))
PRIOR = GENOME.prior
DRIVER = "TF05"


def activities(driver):
    return np.outer(np.arange(16) == 4, driver).astype(float)


def bulk(driver, seed=0, **columns):
    """The inputs of a study with this activity of the driver in each sample. A column is given as words."""
    sheet = pd.DataFrame(
        {name: cells.split() for name, cells in columns.items()}, [f"s{n:02}x" for n in range(len(driver))]
    )
    donors = pd.factorize(sheet["donor"])[0] if "donor" in sheet else np.arange(len(driver))
    rng = np.random.default_rng(seed)
    values = counts(GENOME, activities(driver), donors, rng.uniform(2e5, 6e5, len(driver)), rng)
    samples = sheet.rename_axis("sample").reset_index() if columns else None
    return {"expression": pd.DataFrame(values, list(GENOME.genes), sheet.index), "samples": samples, "prior": PRIOR}


def cells(effect=1.5, seed=0, n_cells=600):
    """Three donors, treated and not. TF07 marks type A and TF08 type B, and the treatment acts in type A alone."""
    rng = np.random.default_rng(seed)
    library, kind = np.arange(n_cells) % 6, rng.choice(3, n_cells)
    donor, treated = np.divmod(library, 2)
    activity = activities(effect * treated * (kind == 0)) + 2.0 * (np.arange(16)[:, None] == kind + 6)
    values = counts(GENOME, activity, donor, rng.lognormal(6.2, 0.3, n_cells), rng, library)
    obs = {
        "cell_type": np.array(list("ABC"))[kind],
        "condition": np.where(treated, "stim", "ctrl"),
        "donor": donor.astype(str),
    }
    frame = pd.DataFrame(obs, [f"c{number}x" for number in range(n_cells)]).astype("category")
    return anndata.AnnData(sparse.csr_matrix(values.T, dtype=np.float32), frame, pd.DataFrame(index=list(GENOME.genes)))
