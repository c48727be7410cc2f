/* Decodes every screen into memory of just the right size, and prints each word of it. */
#include <stdio.h>
#include <stdlib.h>

#include "out.h"

#ifdef SIZES_VARY
#define WIDTH(screen) out_widths[screen]
#define HEIGHT(screen) out_heights[screen]
#else
#define WIDTH(screen) OUT_WIDTH
#define HEIGHT(screen) OUT_HEIGHT
#endif

enum { UNTOUCHED = 0xABCD };

int main(void)
{
    for (unsigned screen = 0; screen < OUT_SCREEN_COUNT; screen++) {
        size_t width = WIDTH(screen), pitch = width + screen % 3;
        size_t words = (HEIGHT(screen) - 1u) * pitch + width;
        uint16_t *dest = malloc(words * sizeof *dest);
        for (size_t at = 0; at < words; at++)
            dest[at] = UNTOUCHED;
        out_decode(screen, dest, pitch);
        out_decode(OUT_SCREEN_COUNT, dest, pitch);
        for (size_t at = 0; at < words; at++)
            if (at % pitch < width)
                printf("%u ", dest[at]);
            else if (dest[at] != UNTOUCHED)
                return 1;
        putchar('\n');
        free(dest);
    }
    return 0;
}
