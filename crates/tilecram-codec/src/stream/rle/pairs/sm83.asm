; Unpacks BC bytes of rle-pairs from HL to DE, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,[hl+]              ; the value
    push hl
    ld l,[hl]               ; the count
fill:
    ld [de],a
    inc de
    dec bc
    dec l
    jr nz,fill
    pop hl
    inc hl
    ld a,b
    or c
    jr nz,packet
    ret
