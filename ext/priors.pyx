"""Metropolis-Hastings steps for the components of alpha, beta and gamma (formulas 9 to 11).

Given the auxiliary variable `rate` (see topics/chain.py), a component x has the density
    lognormal(x; sigma) exp(-rate x) * the product of rising(x, n) over its counts n,
where rising(x, n) = x (x + 1) ... (x + n - 1), and the components are independent.
"""

from libc.math cimport expf, log, logf
from libc.stdint cimport int32_t, int64_t, uint32_t

from counts cimport DENSE, SHORT, Row, entries

import numpy as np

cdef enum:
    DIRECT = 16  # factors of a rising factorial that are multiplied out

# Proposals outside this range are refused, which keeps every weight within that of a double.
cdef float LEAST = 1e-9, MOST = 1e6


cdef struct Walk:
    double rate
    double half_precision  # 1 / (2 sigma^2)
    float widen  # a step is multiplied by this after an acceptance, and divided after a refusal


def update_terms(uint32_t[::1] cells, const int64_t[::1] row_start, int topics,
                 float[::1] prior, float[::1] step, const double[::1] normal,
                 const double[::1] exponential, double rate, double sigma, float widen):
    """One step for the prior of each term that occurs; returns how many were accepted.

    All arrays but `cells` are by term; `normal` and `exponential` are standard draws.
    Changes `prior`, its copy in each row's header, and `step`.
    """
    cdef Walk walk = Walk(rate, 0.5 / (sigma * sigma), widen)
    cdef int64_t w, accepted = 0
    cdef const uint32_t *entry
    cdef Row *row
    cdef int32_t[::1] counts = np.zeros(topics + 1, np.int32)
    cdef int j, k, n, size, long_counts
    cdef double x, y, above, below, ratio, log_ratio
    cdef double rising_ratio[DIRECT + 1]  # by n: rising(y, n) / rising(x, n)
    with nogil:
        for w in range(prior.shape[0]):
            if prior[w] == 0:
                continue
            row = <Row *> &cells[row_start[w]]
            entry, size = entries(row), 0
            if row.size == DENSE:
                for k in range(topics):
                    counts[size] = entry[k]
                    size += entry[k] != 0
            else:
                size = row.size
                for k in range(size):
                    counts[k] = entry[k] & 0xFFFF
            x, y = prior[w], <float> (prior[w] * expf(step[w] * <float> normal[w]))
            above = below = ratio = 1
            for j in range(min(row.frequency, <int> DIRECT)):
                above *= y + j
                below *= x + j
                rising_ratio[j + 1] = above / below
            log_ratio, long_counts = 0, 0
            for k in range(size):
                n = counts[k]
                ratio *= rising_ratio[min(n, <int> DIRECT)]
                counts[long_counts] = n
                long_counts += n > DIRECT
                if not 1e-100 < ratio < 1e100:
                    log_ratio += log(ratio)
                    ratio = 1
            log_ratio += log(ratio)
            if long_counts:
                above, below = log_gamma(y + DIRECT), log_gamma(x + DIRECT)
                for k in range(long_counts):
                    log_ratio += log_gamma(y + counts[k]) - above - log_gamma(x + counts[k]) + below
            accepted += decide(&walk, &prior[w], &step[w], y, log_ratio + exponential[w])
            row.prior = prior[w]
    return accepted


def update_alpha(const int32_t[:, ::1] histogram, const int32_t[:, ::1] long_counts,
                 float[::1] alpha, float[::1] step, const double[::1] normal,
                 const double[::1] exponential, double rate, double sigma, float widen):
    """Take one step for each component of alpha, from the counts that `Sampler.sweep` gathers."""
    cdef Walk walk = Walk(rate, 0.5 / (sigma * sigma), widen)
    cdef float[::1] proposal = np.empty(alpha.shape[0], np.float32)
    cdef double[::1] log_ratio = np.zeros(alpha.shape[0])
    cdef int64_t k, longer, accepted = 0
    cdef double x, y
    cdef int t
    with nogil:
        for t in range(alpha.shape[0]):
            proposal[t] = alpha[t] * expf(step[t] * <float> normal[t])
        for k in range(long_counts.shape[0]):
            t = long_counts[k, 0]
            log_ratio[t] += log_rising_ratio(alpha[t], proposal[t], long_counts[k, 1])
        for t in range(alpha.shape[0]):
            x, y, longer = alpha[t], proposal[t], 0
            for k in range(SHORT - 2, -1, -1):
                longer += histogram[t, k + 1]
                if longer:
                    log_ratio[t] += longer * log((y + k) / (x + k))
            accepted += decide(&walk, &alpha[t], &step[t], y, log_ratio[t] + exponential[t])
    return accepted


cdef inline bint decide(const Walk *walk, float *value, float *step, float proposal,
                        double log_odds) noexcept nogil:
    """Accept or refuse. `log_odds` is the counts' log ratio less the log of a uniform draw.

    The log-normal proposal's x' / x cancels the 1 / x of the log-normal prior (section III-C).
    """
    cdef double old = logf(value[0]), new = logf(proposal)
    log_odds -= walk.rate * (<double> proposal - value[0])
    log_odds -= walk.half_precision * (new * new - old * old)
    cdef bint accept = (log_odds > 0) & (proposal > LEAST) & (proposal < MOST)
    value[0] = proposal if accept else value[0]
    step[0] *= walk.widen if accept else 1 / walk.widen
    return accept


cdef inline double log_rising_ratio(double x, double y, int n) noexcept nogil:
    """ln(rising(y, n) / rising(x, n)), where n >= DIRECT."""
    cdef double result = 0
    cdef int k
    for k in range(DIRECT):
        result += log((y + k) / (x + k))
    return (result + log_gamma(y + n) - log_gamma(y + DIRECT)
            - log_gamma(x + n) + log_gamma(x + DIRECT))


cdef inline double log_gamma(double x) noexcept nogil:
    """Stirling's series less its constant, within 1e-9 from DIRECT up.

    The C library's lgamma is slower, and writes to a global that threads would fight over.
    """
    cdef double inverse = 1 / x
    return (x - 0.5) * log(x) - x + inverse * (1.0 / 12 - inverse * inverse * (1.0 / 360))
