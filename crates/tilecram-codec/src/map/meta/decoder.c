/* Blocks of {{ block.width }}x{{ block.height }} cells, each in rows. */
static const uint8_t blocks{{ depth }}[] = {
{{ table }}
};

/* Unpacks the blocks' numbers into the top left corner. Going backwards, no cell covers a number that is still needed. */
static void expand{{ depth }}(const uint8_t *stream, cell *dest, size_t pitch, unsigned width, unsigned height)
{
    const unsigned across = {{ block.width }}, down = {{ block.height }}, left = {{ offset[0] }}, top = {{ offset[1] }};
    unsigned x, y;
    {{ "unpack" if is_last else "expand" ~ (depth + 1) }}(stream, dest, pitch, (width + left + across - 1) / across, (height + top + down - 1) / down);
    for (y = height; y-- > 0;) {
        cell *row = dest + y * pitch, *numbers = dest + (y + top) / down * pitch;
        const uint8_t *part = blocks{{ depth }} + (y + top) % down * across;
        for (x = width; x-- > 0;)
            row[x] = part[numbers[(x + left) / across] * (across * down) + (x + left) % across];
    }
}
