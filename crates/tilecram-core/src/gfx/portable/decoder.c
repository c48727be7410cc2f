/* The stream has a yes or no for each colour that is tried for a pixel. Each context has a usual answer, and the
 * stream gives the lengths of its runs, in Rice codes. */

#define CONTEXTS 33
#define ENDED 32           /* the context of the question before each tile */
#define COLOURS (1 << BITS)
#define TILE_WORDS (BITS / 2u) /* in one row */

struct reader {
    const unsigned char *next;
    unsigned bits; /* the low byte has the unread bits, then a 1 */
    unsigned char steps[CONTEXTS];
    /* 4 times the usual answers to come, + 2 if the unusual answer follows them, + 1 if the usual answer is yes */
    unsigned char counters[CONTEXTS];
};

static unsigned next_bit(struct reader *reader)
{
    reader->bits <<= 1;
    if ((reader->bits & 0xFF) == 0)
        reader->bits = 2u * *reader->next++ + 1;
    return reader->bits >> 8 & 1;
}

static unsigned ask(struct reader *reader, unsigned context)
{
    unsigned counter = reader->counters[context];

    while (counter < 4) {
        unsigned has_ended = counter & 2, step = reader->steps[context];

        counter &= 1;
        while (counter < 128 && !next_bit(reader))
            counter += step;
        if (counter < 128) {
            while ((step >>= 1) > 2)
                if (next_bit(reader))
                    counter += step;
            counter += 2;
        }
        if (has_ended) {
            reader->counters[context] = (unsigned char)counter;
            return ~counter & 1;
        }
    }
    reader->counters[context] = (unsigned char)(counter - 4);
    return counter & 1;
}

/* Moves a colour to the front of the list. */
static void promote(unsigned char *list, unsigned char colour)
{
    unsigned char moved = colour;

    do {
        unsigned char next = *list;
        *list++ = moved;
        moved = next;
    } while (moved != colour);
}

/* The nth byte of a row of 8 pixels. */
static unsigned char row_byte(const unsigned char *row, unsigned n)
{
#if PLANAR
    unsigned byte = 0, x;

    for (x = 0; x < 8; x++)
        byte = byte << 1 | (row[x] >> n & 1);
    return (unsigned char)byte;
#elif BITS == 8
    return row[n];
#else
    return (unsigned char)(row[2 * n + !LEFT_HIGH] << 4 | row[2 * n + LEFT_HIGH]);
#endif
}

void PREFIX_unpack(volatile uint16_t *destination)
{
    struct reader reader;
    unsigned char colours[COLOURS];
    unsigned char line[128]; /* the tile before, and then this one */
    unsigned long top = 0;   /* the word that this row of tiles starts at */
    unsigned left = 0, n, y;

    reader.bits = stream[0];
    reader.next = stream + 1;
    for (n = 0; n < CONTEXTS; n++) {
        unsigned step = 4;

        while (!next_bit(&reader))
            step *= 2;
        reader.steps[n] = (unsigned char)step;
        reader.counters[n] = (unsigned char)next_bit(&reader);
    }
    for (n = 0; n < COLOURS; n++)
        colours[n] = (unsigned char)n;
    /* A compiler may turn a plain loop of stores into a call of memset. */
    for (n = 0; n < 64; n++)
        ((volatile unsigned char *)line)[n] = 0;

    while (!ask(&reader, ENDED)) {
        unsigned char *pixel;

        for (pixel = line + 64; pixel != line + 128; pixel++) {
            const unsigned char *colour = colours;
            unsigned context;

            promote(colours, pixel[-1]);
            promote(colours, pixel[-8]);
            do {
                *pixel = *colour++;
                context = pixel[-8] == pixel[-9];
                if (*pixel == pixel[-8]) context += 2;
                if (*pixel == pixel[-7]) context += 4;
                if (*pixel == pixel[-1]) context += 8;
                if (*pixel == pixel[-64]) context += 16;
            } while (!ask(&reader, context));
            pixel[-64] = *pixel;
        }
        for (y = 0; y < 8; y++) {
            for (n = 0; n < TILE_WORDS; n++) {
                unsigned long at = top + (PLANAR ? 8 * n + y : y * (unsigned long)ROW_WORDS + left + n);
                union { unsigned char bytes[2]; uint16_t word; } pair; /* right for either order of bytes */

                pair.bytes[0] = row_byte(line + 8 * y, 2 * n);
                pair.bytes[1] = row_byte(line + 8 * y, 2 * n + 1);
                /* A bitmap's edges may cut through tiles. */
                if (!BITMAP || (left + n < ROW_WORDS && at < WORDS))
                    destination[at] = pair.word;
            }
        }
        left += TILE_WORDS;
        if (!BITMAP || left >= ROW_WORDS) {
            left = 0;
            top += 8ul * ROW_WORDS;
        }
    }
}
