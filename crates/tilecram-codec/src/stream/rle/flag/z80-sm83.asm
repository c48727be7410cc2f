; Unpacks BC bytes of rle-flag from HL to {{ "video RAM" if port else "DE" }}, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,[hl]
    and %00111111
    cp [hl]                 ; less if the flag was set, given that the unused bit is 0
    inc hl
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
