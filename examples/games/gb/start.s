; The entry point. makebin fills in the rest of the header.
        .globl _play, _copy_oam
_copy_oam = 0xFFF0

        .area _HEADER (ABS)
        .org 0x100
        jp start

        .area _CODE
start:  di
        ld sp,#0xE000
        ld hl,#dma              ; during the copy, only HRAM can be read
        ld de,#_copy_oam
        ld b,#dma_end-dma
move:   ld a,(hl+)
        ld (de),a
        inc de
        dec b
        jr nz,move
        jp _play

dma:    ld a,#0xC0
        ld (0xFF46),a
        ld a,#40
wait:   dec a
        jr nz,wait
        ret
dma_end:

        .area _HOME
        .area _DATA
        .area _HRAM
