/* The sampler's loops over all topics, compiled twice on x86-64 and chosen at run time.
 * Both builds do the same operations in the same order, so they give the same bits. */

#include <stdint.h>

#define TOPIC_LOOP static inline __attribute__((always_inline))

#if defined(__x86_64__)
#define DISPATCHED(type, name, parameters, arguments)                                        \
    __attribute__((target("avx2"))) static type name##_avx2 parameters {                     \
        return name##_loop arguments;                                                        \
    }                                                                                        \
    static inline type name parameters {                                                     \
        return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_loop arguments; \
    }
#else
#define DISPATCHED(type, name, parameters, arguments) \
    static inline type name parameters { return name##_loop arguments; }
#endif

/* Arrays by topic are padded with zero weights to a multiple of this. */
enum { LANES = 8 };

/* weight[t] = rising(alpha[t], words + names)
 *             / (rising(word_total[t], words) * rising(name_total[t], names)) */
TOPIC_LOOP void start_weights_loop(double *restrict weight, const double *restrict alpha,
                                   const double *restrict word_total,
                                   const double *restrict name_total, int words, int names,
                                   int padded) {
    for (int t = 0; t < padded; t += LANES) {
        double above[LANES], below[LANES];
        for (int j = 0; j < LANES; j++) above[j] = below[j] = 1;
        for (int k = 0; k < words; k++)
            for (int j = 0; j < LANES; j++) {
                above[j] *= alpha[t + j] + k;
                below[j] *= word_total[t + j] + k;
            }
        for (int k = 0; k < names; k++)
            for (int j = 0; j < LANES; j++) {
                above[j] *= alpha[t + j] + (words + k);
                below[j] *= name_total[t + j] + k;
            }
        for (int j = 0; j < LANES; j++) weight[t + j] = above[j] / below[j];
    }
}
DISPATCHED(void, start_weights,
           (double *weight, const double *alpha, const double *word_total,
            const double *name_total, int words, int names, int padded),
           (weight, alpha, word_total, name_total, words, names, padded))

/* weight[t] *= the product over rows of (count[row][t] + prior[row]); returns the weights' sum. */
TOPIC_LOOP double weigh_rows_loop(double *restrict weight, const int32_t **count,
                                  const double *restrict prior, int rows, int padded) {
    double sum[LANES] = {0}, total = 0;
    for (int t = 0; t < padded; t += LANES) {
        double product[LANES];
        for (int j = 0; j < LANES; j++) product[j] = weight[t + j];
        for (int row = 0; row < rows; row++)
            for (int j = 0; j < LANES; j++) product[j] *= count[row][t + j] + prior[row];
        for (int j = 0; j < LANES; j++) sum[j] += weight[t + j] = product[j];
    }
    for (int j = 0; j < LANES; j++) total += sum[j];
    return total;
}
DISPATCHED(double, weigh_rows,
           (double *weight, const int32_t **count, const double *prior, int rows, int padded),
           (weight, count, prior, rows, padded))

/* The sum over topics of count[t] * factor[t]. */
TOPIC_LOOP double dot_loop(const int32_t *restrict count, const double *restrict factor,
                           int padded) {
    double sum[LANES] = {0}, total = 0;
    for (int t = 0; t < padded; t += LANES)
        for (int j = 0; j < LANES; j++) sum[j] += count[t + j] * factor[t + j];
    for (int j = 0; j < LANES; j++) total += sum[j];
    return total;
}
DISPATCHED(double, dot, (const int32_t *count, const double *factor, int padded),
           (count, factor, padded))
