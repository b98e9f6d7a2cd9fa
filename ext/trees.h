/* The inner loops of trees.pyx, in the vector types that GCC and Clang share. It includes this
   file once for each vector width, with WIDTH (in bytes), SUM_BLOCK and TARGET defined. */

TARGET static void SUM_BLOCK(
    const Forest *forest, const float *columns, int count, int8_t *ranks, float *out
) {
    typedef int8_t Bytes __attribute__((vector_size(WIDTH), aligned(1), may_alias));
    typedef float Floats __attribute__((vector_size(WIDTH), aligned(4), may_alias));
    typedef int32_t Counts __attribute__((vector_size(WIDTH), aligned(4), may_alias));
    enum { LANES = WIDTH / 4, HELD = 8 }; /* HELD vectors stay in registers through a loop */

    /* Two columns of ranks a feature: a missing value is lowest in one and highest in the other.
       Ranks are offset by -128, because x86 compares signed bytes only. */
    for (int64_t f = 0; f < forest->features; f++) {
        const int64_t begin = forest->threshold_start[f], end = forest->threshold_start[f + 1];
        if (begin == end) continue;
        float x[BLOCK] = {0};
        int32_t passed[BLOCK];
        for (int r = 0; r < count; r++) x[r] = columns[f * forest->rows + r];
        int known = 0;
        for (int r = 0; r < count; r++) known |= x[r] == x[r];
        for (int part = 0; part < BLOCK; part += HELD * LANES) {
            const Floats *values = (const Floats *)(x + part);
            Counts sum[HELD] = {{0}};
            for (int64_t t = begin; known && t < end; t++)
                for (int v = 0; v < HELD; v++) sum[v] -= values[v] > forest->threshold[t];
            for (int v = 0; v < HELD; v++) ((Counts *)(passed + part))[v] = sum[v] - 128;
        }
        int8_t *low = ranks + 2 * f * BLOCK, *high = low + BLOCK;
        for (int r = 0; r < BLOCK; r++) {
            low[r] = passed[r];
            high[r] = x[r] != x[r] ? 127 : passed[r];
        }
    }

    float total[BLOCK] = {0};
    for (int64_t tree = 0; tree < forest->trees; tree++) {
        const int64_t begin = forest->split_start[tree], end = forest->split_start[tree + 1];
        uint8_t reached[BLOCK];
        for (int part = 0; part < BLOCK; part += HELD * WIDTH) {
            Bytes leaf[HELD] = {{0}};
            for (int64_t s = begin; s < end; s++) {
                const Bytes *x = (const Bytes *)(ranks + (int64_t)forest->column[s] * BLOCK + part);
                const int8_t rank = forest->rank[s] - 128, first = forest->first_leaf[s];
                const int8_t flip = first ^ forest->right_leaf[s];
                for (int v = 0; v < HELD; v++)
                    leaf[v] ^= (Bytes)((leaf[v] == first) & (x[v] > rank)) & flip;
            }
            for (int v = 0; v < HELD; v++) ((Bytes *)(reached + part))[v] = leaf[v];
        }
        const float *value = forest->leaf_value + begin + tree;
        for (int r = 0; r < BLOCK; r++) total[r] += value[reached[r]];
    }
    for (int r = 0; r < count; r++) out[r] = total[r];
}

#undef WIDTH
#undef SUM_BLOCK
#undef TARGET
