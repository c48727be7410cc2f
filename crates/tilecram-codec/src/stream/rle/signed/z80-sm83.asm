; Unpacks BC bytes of rle-signed from HL to {{ "video RAM" if port else "DE" }}, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,[hl+]
#if cpu == "z80"
    or a
    jp p,counted
#else
    cp $80
    jr c,counted
#endif
    neg
counted:
#if bias
    inc a
#endif
move:
    {{ "call send" if port else "ldi" }}
    dec a
    jr z,next
#if cpu == "z80"
    jr c,move               ; the carry is set for literals
#else
    jr nc,move              ; the carry is clear for literals
#endif
    dec hl                  ; a run reads its value again
    jr move
next:
    ld a,b
    or c
    jr nz,packet
    ret
