; Unpacks BC bytes of rle-signed from HL to {{ "video RAM" if port else "DE" }}, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,(hl)
    inc hl
    or a
    jp p,counted
    neg
counted:
#if bias
    inc a
#endif
move:
    {{ "call send" if port else "ldi" }}
    dec a
    jr z,next
    jr c,move               ; the carry is set for literals
    dec hl                  ; a run reads its value again
    jr move
next:
    ld a,b
    or c
    jr nz,packet
    ret
