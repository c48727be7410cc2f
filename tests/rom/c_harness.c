/*
 * Unpacks each case in cases.bin, and appends the result to results.bin.
 * A case is two sizes and the stream; a result is a size and that many bytes. Sizes are 32 bits.
 * Buffers are allocated to the byte, so that the address sanitiser sees any stray access.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "hook.h"

int main(void)
{
    FILE *cases = fopen("cases.bin", "rb"), *results = fopen("results.bin", "wb");
    uint32_t sizes[2];

    while (fread(sizes, sizeof sizes, 1, cases) == 1) {
        unsigned char *src = malloc(sizes[0]), *dst = malloc(sizes[1]);
        size_t written = hook_unpack(src, fread(src, 1, sizes[0], cases), dst, sizes[1]);
        uint32_t result = (uint32_t)written;

        fwrite(&result, sizeof result, 1, results);
        fwrite(dst, 1, written == hook_FAILED ? 0 : written, results);
        free(src);
        free(dst);
    }
    return fclose(cases) | fclose(results);
}
