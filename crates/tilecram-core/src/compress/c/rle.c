/* Each packet is a header byte, then one unit to repeat, or units to copy. Its top bit is set for a copy. */
size_t PREFIX_unpack(const unsigned char *src, size_t src_size, unsigned char *dst, size_t dst_size)
{
    size_t read = 0, written = 0;

    while (written < dst_size) {
        size_t header, length, stored, i;

        if (read == src_size)
            return PREFIX_FAILED;
        header = src[read++];
        length = UNIT * (COUNT(header) + BIAS);
        stored = header & 0x80 ? length : UNIT;
        if (length == 0 || length > dst_size - written || stored > src_size - read)
            return PREFIX_FAILED;
        for (i = 0; i < length; i++)
            dst[written++] = src[read + (header & 0x80 ? i : i % UNIT)];
        read += stored;
    }
    return written;
}
