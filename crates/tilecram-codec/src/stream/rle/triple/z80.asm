; Unpacks BC bytes of rle-triple from HL to DE, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,(hl)
    ldi
    ret po                  ; BC is 0
    cp (hl)
    jr nz,packet
    ldi
    ret po
    cp (hl)
    jr nz,packet
    inc hl
    ld a,(hl)               ; the count, which leaves out the third byte
    inc a
fill:
    dec hl                  ; back to the value
    ldi
    dec a
    jr nz,fill
    inc hl
    ld a,b
    or c
    jr nz,packet
    ret
