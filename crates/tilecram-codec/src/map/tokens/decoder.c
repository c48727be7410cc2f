/* For each length of word, a code has the number of words and then their symbols. Words count down from all ones. */
#for code in codes
static const uint8_t code{{ loop.index0 }}[] = {
{{ code }}
};

#endfor
#for op in ops
#if op.table
/* The usual tile {{ op.back }} on from each, starting with tile {{ op.value }}. */
static const uint8_t usual{{ loop.index0 }}[] = {
{{ op.table }}
};

#endif
#endfor
#if base
/* The stream of the screen that the others are drawn over. */
static const uint8_t base[] = {
{{ base }}
};

#endif
static unsigned read_symbol(struct reader *from, const uint8_t *code)
{
    unsigned node = 0;
    while ((node = 2 * node + 1 - read_bit(from)) >= *code) {
        node -= *code;
        code += 1 + *code;
    }
    return code[1 + node];
}

/* Unpacks tokens: single tiles, and runs that are made from earlier cells. */
#set has_far = "far" in ops|map(attribute="kind")
static void {{ "paint" if base else "unpack" }}(const uint8_t *stream, cell *dest, size_t pitch, unsigned width, unsigned height)
{
    enum { LITERAL = {{ ops|length }} };
    struct reader from = { stream, 0 };
    struct place at = { dest, pitch, 0, 0, width, height };
    const uint8_t *code = code0;
    unsigned kind = LITERAL, length = 0, tile = 0{{ ", back = 0" if has_far else "" }};
    for (; at.y < height; at.y++) {
        at.row = dest + at.y * pitch;
#if access == "rows"
        code = code0;
#endif
        for (at.x = 0; at.x < width; at.x++, length--) {
            if (length == 0) {
                unsigned symbol = read_symbol(&from, code);
                tile = (symbol + {{ shift }}) & 255;
                kind = LITERAL;
                length = 1;
#if runs
                /* A run's length is a 1, and then a bit for each turn that it takes the symbol to pass 255. */
                if (symbol >= {{ 256 - runs }}) {
                    while ((symbol += LITERAL) < 256)
                        length = 2 * length + read_bit(&from);
                    kind = symbol - 256;
                }
#endif
#for op in ops
#if op.kind == "far"
                if (kind == {{ loop.index0 }})
                    back = 256u - *from.next++;
#endif
#endfor
            }
            switch (kind) {
#for op in ops
#if op.kind == "keep"
            case {{ loop.index0 }}: tile = at.row[at.x]; break;
#elif op.kind == "follow"
            case {{ loop.index0 }}: tile = usual{{ loop.index0 }}[earlier(&at, {{ op.back }}) - {{ op.value }}]; break;
#elif op.kind == "fill"
            case {{ loop.index0 }}: tile = {{ op.value }}; break;
#elif op.kind == "step"
            case {{ loop.index0 }}: tile = (earlier(&at, {{ op.back }}) + {{ op.value }}) & 255; break;
#elif op.kind == "verbatim"
            case {{ loop.index0 }}: tile = *from.next++; break;
#else
            case {{ loop.index0 }}: tile = earlier(&at, {{ "back" if op.kind == "far" else op.back }}); break;
#endif
#endfor
            default: break;
            }
            at.row[at.x] = (uint16_t)tile;
            code = {{ "tile == " ~ background ~ " ? code" ~ (codes|length - 1) ~ " : " if background is not none else "" }}code0;
#if literal_code
            if (kind == LITERAL{% for op in ops %}{{ " || kind == " ~ loop.index0 if op.kind == "verbatim" else "" }}{% endfor %})
                code = code1;
#endif
        }
    }
}
#if base

static void unpack(const uint8_t *stream, cell *dest, size_t pitch, unsigned width, unsigned height)
{
    paint(base, dest, pitch, width, height);
    paint(stream, dest, pitch, width, height);
}
#endif
