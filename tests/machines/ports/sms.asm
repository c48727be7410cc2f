; Shows art.asm's tiles in names.asm's first screen.
        org 0
        ld sp,$DFF0
        ld hl,set_up
        ld bc,256*(set_up_end-set_up)+$BF
        otir
        ld hl,art_pal
        ld bc,ART_PAL_BYTES*256+$BE
        otir
        ld de,0
        call art_decode
        xor a
        ld de,$3988             ; row 6, column 4
        call names_decode
        ld a,$C0
        out ($BF),a
        ld a,$81
        out ($BF),a
stop:   jr stop
; Mode 4, names at $3800, the sprites' tiles at $2000, and then the address of the colours.
set_up: db $06,$80, $80,$81, $FF,$82, $FF,$83, $FF,$84, $FF,$85, $FF,$86, 0,$88, 0,$89, 0,$C0
set_up_end:
        include "art.asm"
        include "names.asm"
        ds $8000-$
