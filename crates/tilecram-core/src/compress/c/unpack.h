#ifndef PREFIX_H
#define PREFIX_H

#include <stddef.h>

#define PREFIX_FAILED ((size_t)-1)

/*
 * Unpacks the stream at src to dst, and returns how many bytes it wrote.
 * DST_SIZE
 * It reads at most src_size bytes, and other data may follow the stream.
 * If the stream is damaged or does not fit, it returns PREFIX_FAILED.
 * It calls no library, keeps no state, and needs no alignment. The buffers must not overlap.
 */
size_t PREFIX_unpack(const unsigned char *src, size_t src_size, unsigned char *dst, size_t dst_size);

#endif
