/* Being volatile, each cell is moved whole. A compiler cannot turn a loop into a call that copies bytes. */
typedef volatile uint16_t cell;

/* Where the next cell goes. */
struct place {
    cell *row;
    size_t pitch;
    unsigned x, y, width, height;
};

/* The stream. The unread bits of its last byte are at the top of the low eight, with a 1 after them. */
struct reader {
    const uint8_t *next;
    unsigned bits;
};

#if "read_bit(" in coder
static unsigned read_bit(struct reader *from)
{
    if ((from->bits & 0x7F) == 0)
        from->bits = (unsigned)*from->next++ << 1 | 1;
    else
        from->bits = (from->bits & 0xFF) << 1;
    return from->bits >> 8;
}

#endif
#if "earlier(" in coder
/* The cell so many back, as if rows were {{ stride }} cells long. Those outside the screen read as {{ outside }}. */
static unsigned earlier(const struct place *at, unsigned back)
{
    cell *row = at->row;
    unsigned x = at->x, y = at->y;
    for (; x < back; x += {{ stride }}u) {
        if (y-- == 0)
            return {{ outside }};
        row -= at->pitch;
    }
    x -= back;
    return x < at->width ? row[x] : {{ outside }};
}

#endif
{{ coder }}
#for text in transforms
{{ text }}
#endfor
static const uint8_t data[] = {
{{ data }}
};

static const uint{{ start_bits }}_t starts[] = {
{{ starts }}
};

#if sides
const uint16_t {{ prefix }}_widths[] = {
{{ sides[0] }}
};

const uint16_t {{ prefix }}_heights[] = {
{{ sides[1] }}
};

#endif
void {{ prefix }}_decode(unsigned screen, volatile uint16_t *dest, size_t pitch)
{
    if (screen < {{ screens }}u)
        {{ "expand0" if transforms else "unpack" }}(data + starts[screen], dest, pitch, {{ prefix ~ "_widths[screen], " ~ prefix ~ "_heights[screen]" if sides else size.width ~ "u, " ~ size.height ~ "u" }});
}
