/* The sampler's loops over all topics, compiled twice on x86-64 and chosen at run time.
 * Both builds do the same operations in the same order, so they give the same bits. */

#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__)
#define DISPATCH(type, name, parameters, arguments)                                            \
    __attribute__((target("avx2"))) static type name##_avx2 parameters {                       \
        return name##_loop arguments;                                                          \
    }                                                                                          \
    INLINE type name parameters {                                                              \
        return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_loop arguments; \
    }
#else
#define DISPATCH(type, name, parameters, arguments) \
    INLINE type name parameters { return name##_loop arguments; }
#endif

enum {
    LANES = 8,       /* arrays by topic are padded to a multiple of this */
    SCORE_SHIFT = 8, /* a score is a base-2 logarithm in fixed point: */
    SCORE_ONE = 1 << (23 - SCORE_SHIFT),
    SCORE_BIAS = 127 * SCORE_ONE,
    NO_SCORE = -(1 << 30),
};

typedef int32_t Integers __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef float Reals __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* The bits of a float, read as an integer, are its logarithm to within 0.09. */
INLINE int32_t rough_score(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (bits >> SCORE_SHIFT) - SCORE_BIAS;
}

/* score[t] = alpha[t] - words * word_total[t] - names * name_total[t], which are all scores. */
INLINE void start_scores_loop(int32_t *score, const int32_t *alpha, const int32_t *word_total,
                              const int32_t *name_total, int words, int names, int padded) {
    for (int t = 0; t < padded; t += LANES)
        *(Integers *)(score + t) = *(Integers *)(alpha + t) - words * *(Integers *)(word_total + t)
                                   - names * *(Integers *)(name_total + t);
}
DISPATCH(void, start_scores,
         (int32_t *score, const int32_t *alpha, const int32_t *word_total,
          const int32_t *name_total, int words, int names, int padded),
         (score, alpha, word_total, name_total, words, names, padded))

/* score[t] += the sum over rows of rough_score(count[row][t] + prior[row]). */
INLINE void score_rows_loop(int32_t *score, const int32_t **count, const float *prior, int rows,
                            int padded) {
    for (int t = 0; t < padded; t += LANES) {
        Integers sum = *(Integers *)(score + t) - rows * SCORE_BIAS;
        for (int row = 0; row < rows; row++) {
            Reals x = __builtin_convertvector(*(Integers *)(count[row] + t), Reals) + prior[row];
            sum += (Integers)x >> SCORE_SHIFT;
        }
        *(Integers *)(score + t) = sum;
    }
}
DISPATCH(void, score_rows,
         (int32_t *score, const int32_t **count, const float *prior, int rows, int padded),
         (score, count, prior, rows, padded))

/* Undo rough_score, so that the best topic weighs 1 and none less than 2^-100. Returns the sum. */
INLINE double weigh_scores_loop(float *restrict weight, const int32_t *restrict score, int padded) {
    int32_t best = NO_SCORE;
    Reals sum = {0};
    double total = 0;
    for (int t = 0; t < padded; t++) best = score[t] > best ? score[t] : best;
    const int32_t least = best - 100 * SCORE_ONE;
    for (int t = 0; t < padded; t += LANES) {
        Integers own = *(Integers *)(score + t), low = own < least;
        Integers gap = ((own & ~low) | (least & low)) - best;
        sum += *(Reals *)(weight + t) = (Reals)((gap + (int)SCORE_BIAS) << SCORE_SHIFT);
    }
    for (int j = 0; j < LANES; j += 2) total += sum[j] + sum[j + 1];
    return total;
}
DISPATCH(double, weigh_scores, (float *weight, const int32_t *score, int padded),
         (weight, score, padded))

/* The sum over topics of count[t] * factor[t]. */
INLINE double dot_loop(const int32_t *restrict count, const double *restrict factor, int padded) {
    double sum[LANES] = {0}, total = 0;
    for (int t = 0; t < padded; t += LANES)
        for (int j = 0; j < LANES; j++) sum[j] += count[t + j] * factor[t + j];
    for (int j = 0; j < LANES; j++) total += sum[j];
    return total;
}
DISPATCH(double, dot, (const int32_t *count, const double *factor, int padded),
         (count, factor, padded))
