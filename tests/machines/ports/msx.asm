; Shows art.asm's tiles in names.asm's first screen.
        org $4000
        db "AB"
        dw start,0,0,0,0,0,0
start:  call $0072              ; INIGRP
        call $0041              ; DISSCR
        ld de,0
third:  push de
        di
        call art_decode
        pop de
        push de
        set 5,d
        ld hl,art_attr
        ld bc,ART_ATTR_BYTES
        call $005C              ; LDIRVM
        pop de
        ld a,d
        add a,8
        ld d,a
        cp $18
        jr nz,third
        di
        xor a
        ld de,$18C4             ; row 6, column 4
        call names_decode
        call $0044              ; ENASCR
stop:   jr stop
        include "art.asm"
        include "names.asm"
        ds $8000-$
