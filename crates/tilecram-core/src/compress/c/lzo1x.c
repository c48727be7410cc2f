/*
 * Unpacks LZO1X. Every token is whole bytes, and the two bits ss of a copy
 * count the 0 to 3 literals that follow it.
 *
 *   token                        after            length          offset
 *   a first byte n over 17       nothing          n - 17 literals
 *   0000llll                     no literals      l + 3 literals
 *   0000ddss hhhhhhhh            1 to 3 literals  2               4h + d + 1
 *   0000ddss hhhhhhhh            more literals    3               4h + d + 2049
 *   0001hlll ddddddss DDDDDDDD                    l + 2           16384 (h + 1) + 64D + d
 *   001lllll ddddddss DDDDDDDD                    l + 2           64D + d + 1
 *   llldddss hhhhhhhh                             l + 1           8h + d + 1
 *
 * An offset of exactly 16384 in the form 0001hlll ends the stream.
 */

struct input {
    const unsigned char *next;
    size_t left;
    int failed;
};

/* Past the end it gives 1, which ends any count, and notes the failure. */
static size_t take(struct input *in)
{
    if (in->left == 0) {
        in->failed = 1;
        return 1;
    }
    in->left--;
    return *in->next++;
}

/* A field of 0 stands for its largest value, plus 255 for each zero byte that follows, plus the byte after those. */
static size_t take_count(struct input *in, size_t token, size_t mask)
{
    size_t count = mask, byte;

    if (token & mask)
        return token & mask;
    while ((byte = take(in)) == 0) {
        /* With a narrow size_t, the sum could wrap round. */
        if (count > (size_t)-1 - 1024) {
            in->failed = 1;
            break;
        }
        count += 255;
    }
    return count + byte;
}

size_t PREFIX_unpack(const unsigned char *src, size_t src_size, unsigned char *dst, size_t dst_size)
{
    struct input in;
    size_t written = 0, literals = 0;

    in.next = src;
    in.left = src_size;
    in.failed = 0;
    if (src_size > 0 && src[0] > 17)
        literals = take(&in) - 17;

    for (;;) {
        size_t token, length, offset, low, i;

        if (in.failed || literals > in.left || literals > dst_size - written)
            return PREFIX_FAILED;
        for (i = 0; i < literals; i++)
            dst[written++] = *in.next++;
        in.left -= literals;

        low = token = take(&in);
        if (token < 0x10 && literals == 0) {
            literals = take_count(&in, token, 15) + 3;
            continue;
        }
        if (token < 0x10) {
            length = literals <= 3 ? 2 : 3;
            offset = 4 * take(&in) + token / 4 + (literals <= 3 ? 1 : 2049);
        } else if (token < 0x40) {
            length = take_count(&in, token, token < 0x20 ? 7 : 31) + 2;
            low = take(&in);
            offset = 64 * take(&in) + low / 4;
            if (token >= 0x20)
                offset += 1;
            else if (token & 8)
                offset += 32768u;
            else if (offset != 0)
                offset += 16384u;
            else
                return in.failed ? PREFIX_FAILED : written;
        } else {
            length = token / 32 + 1;
            offset = 8 * take(&in) + (token >> 2 & 7) + 1;
        }

        if (in.failed || offset > written || length > dst_size - written)
            return PREFIX_FAILED;
        /* A byte at a time, since a copy may run into its own output. */
        for (; length > 0; length--, written++)
            dst[written] = dst[written - offset];
        literals = low & 3;
    }
}
