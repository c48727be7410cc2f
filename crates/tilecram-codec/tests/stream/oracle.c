/* oracle pack|unpack FORMAT: other people's packers and unpackers, from the file `in` to the file `out`. */
#include <lzo/lzo1x.h>
#include <stdio.h>
#include <string.h>
#include <ucl/ucl.h>

int APULTRA_crunch(unsigned char *data, int length, unsigned char **stream, int *stream_length);

#define ROOM (1 << 20)
static unsigned char in[ROOM], space[ROOM], work[LZO1X_999_MEM_COMPRESS], *out = space;
static size_t in_length, out_length;

static int nrv(int packing, char kind) {
    ucl_uint length = ROOM;
    int status = ucl_init();
    if (packing) {
        status |= (kind == 'b' ? ucl_nrv2b_99_compress : kind == 'd' ? ucl_nrv2d_99_compress : ucl_nrv2e_99_compress)(
            in, in_length, out, &length, NULL, 10, NULL, NULL);
    } else {
        status |= (kind == 'b'   ? ucl_nrv2b_decompress_safe_8
                   : kind == 'd' ? ucl_nrv2d_decompress_safe_8
                                 : ucl_nrv2e_decompress_safe_8)(in, in_length, out, &length, NULL);
    }
    out_length = length;
    return status;
}

static int lzo(int packing) {
    lzo_uint length = ROOM;
    int status = lzo_init();
    status |= (packing ? lzo1x_999_compress : lzo1x_decompress_safe)(in, in_length, out, &length, work);
    out_length = length;
    return status;
}

/* It only packs: this copy of apultra has an unpacker that takes each match from the offset before. */
static int aplib(void) {
    int length;
    int status = APULTRA_crunch(in, in_length, &out, &length);
    out_length = length;
    return status;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    int packing = !strcmp(words[1], "pack");
    in_length = fread(in, 1, ROOM, fopen("in", "rb"));
    char *format = words[2];
    if (format[0] == 'n' ? nrv(packing, format[4]) : format[0] == 'l' ? lzo(packing) : aplib()) return 1;
    return fwrite(out, 1, out_length, fopen("out", "wb")) != out_length;
}
