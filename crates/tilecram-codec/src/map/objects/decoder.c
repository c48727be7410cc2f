/*
 * Each row is a stroke. The first of a shape has its number of codes, its step and its tile. The others have 0, their
 * distance from the last stroke, and their tile.
 */
static const uint8_t shapes[] = {
#for row in rows
    {{ row|join(", ") }},
#endfor
    1,
};

/* Fills the screen, and paints objects over it. An object is a code for its shape and size, and then its place. */
static void unpack(const uint8_t *stream, cell *dest, size_t pitch, unsigned width, unsigned height)
{
    const uint16_t background = {{ "*stream++" if background is none else background }};
    unsigned x, y, code, pen = 0;
    for (y = 0; y < height; y++)
        for (x = 0; x < width; x++)
            dest[y * pitch + x] = background;
    while ((code = *stream++) != 0) {
        const uint8_t *stroke = shapes;
        unsigned first, size, step;
#if cells > 256
        if (code < {{ still + 2 }}) {
            pen += (code - {{ still }}) * 256;
            continue;
        }
#endif
        pen {{ "+=" if cells > 256 else "=" }} *stream++;
        for (; code >= stroke[0]; stroke += 3)
            code -= stroke[0];
        size = stroke[0] - code;
        step = stroke[1];
        for (first = pen;; first += stroke[1]) {
            unsigned at = first, left;
            for (left = size; left > 0; left--, at += step)
                dest[at / width * pitch + at % width] = stroke[2];
            stroke += 3;
            if (stroke[0] != 0)
                break;
        }
    }
}
