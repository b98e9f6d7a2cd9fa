/* The inner loops of `nearest` in comparing.pyx. Written in Cython, they are neither vectorised nor
   kept in registers, and take twice as long. */

#include <stdint.h>

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

/* A dot product in eight sums, added up in a fixed order. `length` is a multiple of 8. */
static inline float dot(const float *a, const float *b, int64_t length) {
    Four low = {0}, high = {0};
    for (int64_t i = 0; i < length; i += 8) {
        low += *(const Four *)(a + i) * *(const Four *)(b + i);
        high += *(const Four *)(a + i + 4) * *(const Four *)(b + i + 4);
    }
    const Four sums = low + high;
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Write the dot product of row `own` of `vectors` with each of `count` other `rows`. */
__attribute__((noinline)) static void dot_each(
    const float *vectors, int64_t width, int64_t own, const int32_t *rows, int64_t count,
    float *restrict products
) {
    for (int64_t i = 0; i < count; i++)
        products[i] = dot(vectors + own * width, vectors + rows[i] * width, width);
}

/* Add `scale` times the `count` values to `sums`, at their `rows`. A row whose `seen` is not `mark`
   starts from 0, gets the mark, and is appended to `touched`. Returns how many were appended.
   There is no branch, as none here could be foreseen. */
__attribute__((noinline)) static int64_t add_touched(
    const int32_t *restrict rows, const float *restrict values, int64_t count, float scale,
    int32_t mark, int32_t *restrict seen, float *restrict sums, int32_t *restrict touched
) {
    int64_t appended = 0;
    for (int64_t i = 0; i < count; i++) {
        const int32_t row = touched[appended] = rows[i], known = seen[row] == mark;
        union { float real; int32_t bits; } sum = {sums[row]};
        sum.bits &= -known;
        sums[row] = sum.real + scale * values[i];
        seen[row] = mark;
        appended += 1 - known;
    }
    return appended;
}
