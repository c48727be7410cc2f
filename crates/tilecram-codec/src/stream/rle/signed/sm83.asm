; Unpacks BC bytes of rle-signed from HL to DE, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,[hl+]
    cp $80
    jr c,counted
    cpl
    inc a
counted:
#if bias
    inc a
#endif
move:
    push af
    ld a,[hl+]
    ld [de],a
    inc de
    dec bc
    pop af
    dec a
    jr z,next
    jr nc,move              ; the carry is clear for literals
    dec hl                  ; a run reads its value again
    jr move
next:
    ld a,b
    or c
    jr nz,packet
    ret
