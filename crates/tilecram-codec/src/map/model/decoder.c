/*
 * For each cell, these rules test the cells so far and guess its tile. The stream says which guess is right.
 * A rule is an operand and an operation:
 *   00ssssso  unless the held value equals the operand, skip s rules (at first, the cell to the left is held)
 *   01sssss1  unless the held value is at least the operand, skip s rules
 *   01000000  hold the operand
 *   1qqqqqqo  guess the operand, unless it was just rejected; it is right if the state is at most the operation
 *   11111111  give up, and read the tile as plain bits
 * The operand is a constant if o is 1. Otherwise it says which earlier cell or special predictor to use.
 */
static const uint8_t rules[] = {
#for rule in rules
    0x{{ rule.operand[1:] }}, 0x{{ rule.operation[1:] }}, /* {{ rule.comment }} */
#endfor
};

#for special in specials if special.kind == "usual"
static const uint8_t usual{{ special.back }}[] = {
{{ tables[loop.index0] }}
};

#endfor
static unsigned predict(const struct place *at, unsigned operand)
{
#if specials
    switch (operand) {
#for special in specials
    case {{ 256 - specials|length + loop.index0 }}: /* {{ names[loop.index0] }} */
#if special.kind == "plus"
        return (earlier(at, {{ special.back }}) + {{ special.step }}) & 255;
#elif special.kind == "usual"
        return usual{{ special.back }}[earlier(at, {{ special.back }})];
#elif special.kind == "mirror"
        operand = (2 * at->x + 1 - at->width) & 255;
        return operand ? earlier(at, operand) : 0;
#elif special.kind == "cell"
        operand = at->y * at->width + at->x;
        return (operand < 255 ? operand : 255) & {{ special.mask }};
#elif special.kind == "column"
        return (at->width - at->x) & {{ special.mask }};
#else
        return ({{ "0" if access == "rows" else "at->height" }} - at->y) & {{ special.mask }};
#endif
#endfor
    }
#endif
    return earlier(at, {{ 256 - specials|length }} - operand);
}

static unsigned next_cell(const struct place *at, struct reader *from, unsigned *state)
{
    const uint8_t *rule = rules;
    unsigned held = earlier(at, 1), rejected = {{ spare }};
    for (;; rule += 2) {
        const unsigned operation = rule[1], value = operation & 1 ? rule[0] : predict(at, rule[0]);
        if (operation == 0x40) {
            held = value;
        } else if (operation < 0x80) {
            if (operation < 0x40 ? held != value : held < value)
                rule += operation & 0x3E;
        } else if (value != rejected) {
            const unsigned odds = 255 - operation;
            while (*state < 128)
                *state = *state << 1 | read_bit(from);
            if (odds == 0) {
                unsigned tile = {{ seed }};
                while (tile < 256)
                    tile = tile << 1 | read_bit(from);
                return tile & 255;
            }
            if (*state <= operation) {
                *state -= odds;
                return value;
            }
            *state = (*state + 2 * odds) & 255;
            rejected = value;
        }
    }
}

static void unpack(const uint8_t *stream, cell *dest, size_t pitch, unsigned width, unsigned height)
{
    struct reader from = { stream, 0 };
    struct place at = { dest, pitch, 0, 0, width, height };
    unsigned state = 1;
    for (; at.y < height; at.y++) {
        at.row = dest + at.y * pitch;
        for (at.x = 0; at.x < width; at.x++)
            at.row[at.x] = (uint16_t)next_cell(&at, &from, &state);
    }
}
