"""The exact marginal likelihood of one gene's regression, for many parent sets at once.

The sets lie along the last axis of every array, so that each step of the elimination is one vector operation.
"""

import math

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.kernels import kernel

LINEAR_VARIANCES = np.array([0.1, 1.0, 10.0])
NONLINEAR_VARIANCES = np.array([0.0, 0.1, 1.0, 10.0])
"""Prior variances of the coefficients, in units of the noise variance. The evidence is averaged over all pairs."""


@kernel
def log_marginal_likelihood(
    gram: Floats, n_linear: int, n_samples: float, linear_variances: Floats, nonlinear_variances: Floats
) -> Floats:
    """(n_sets,) ln of the integral of y = mu + F w + noise over mu, w and the noise variance.

    `gram` is (size, size, n_sets): the lower triangle of the centred cross-products of all the nonlinear terms, then
    `n_linear` linear ones, then y. A parent whose columns are zero is absent. With F scaled by the prior, m = n - 1, A
    = I + F'F and Q = y'y - y'F A^-1 F'y, the value is lnGamma(m/2) - (m/2) ln(pi Q) - (ln n)/2 - (ln det A)/2.
    """
    size, _, n_sets = gram.shape
    half = (n_samples - 1) / 2
    # The nonlinear terms go first, so that the large elimination is shared by every variance of the linear ones.
    reduced, nonlinear_det = _eliminate(gram, np.ones(n_sets), size, size - n_linear - 1, nonlinear_variances)
    straight, det = _eliminate(reduced, nonlinear_det, n_linear + 1, n_linear, linear_variances)
    residuals = straight[-1, -1]
    n_priors = len(residuals) // n_sets
    constant = math.lgamma(half) - half * math.log(math.pi) - math.log(n_samples) / 2
    evidence = np.empty(n_sets)
    for s in range(n_sets):
        floor, least, total = 1e-7 * (1 + gram[-1, -1, s]), np.inf, 0.0
        for t in range(s, len(residuals), n_sets):
            least = min(least, max(residuals[t], floor))
        for t in range(s, len(residuals), n_sets):
            total += math.exp(-half * math.log(max(residuals[t], floor) / least)) / math.sqrt(det[t])
        evidence[s] = constant - half * math.log(least) + math.log(total / n_priors)
    return evidence


@kernel
def _eliminate(gram: Floats, gram_det: Floats, size: int, count: int, variances: Floats) -> tuple[Floats, Floats]:
    """Integrate `count` coefficients out of the last `size` rows, under each prior variance in turn.

    The last axis grows by the number of variances. Returns the Schur complement, in the last rows, and det A so far.
    """
    skip, n_sets = len(gram) - size, gram.shape[2]
    lanes = len(variances) * n_sets
    out, det = np.empty((size, size, lanes), dtype=gram.dtype), np.empty(lanes)
    variance, inverse, factor = np.empty(lanes, gram.dtype), np.empty(lanes, gram.dtype), np.empty(lanes, gram.dtype)
    for v in range(len(variances)):
        for s in range(n_sets):
            variance[v * n_sets + s], det[v * n_sets + s] = variances[v], gram_det[s]
        for i in range(size):
            for j in range(i + 1):
                into, source = out[i, j, v * n_sets :], gram[skip + i, skip + j]
                for s in range(n_sets):
                    into[s] = source[s]
    for k in range(count):
        for s in range(lanes):
            pivot = 1 + variance[s] * abs(out[k, k, s])
            det[s] *= pivot
            inverse[s] = variance[s] / pivot
        for i in range(k + 1, size):
            for s in range(lanes):
                factor[s] = out[i, k, s] * inverse[s]
            for j in range(k + 1, i + 1):
                into, source = out[i, j], out[j, k]
                for s in range(lanes):
                    into[s] -= factor[s] * source[s]
    return out, det
