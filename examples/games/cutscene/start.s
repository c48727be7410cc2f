; The entry points. makebin fills in the rest of the header.
        .globl _play, valley_split

        .area _HEADER (ABS)
        .org 0x48               ; the STAT interrupt
        jp valley_split
        .org 0x100
        jp start

        .area _CODE
start:  di
        ld sp,#0xE000
        xor a
        ld (0xFFFF),a
        jp _play

        .area _HOME
        .area _DATA
        .area _HRAM
