; Unpacks BC bytes of rle-pairs from HL to {{ "video RAM" if port else "DE" }}, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    inc hl
    ld a,(hl)               ; the count
fill:
    dec hl                  ; back to the value
    {{ "call send" if port else "ldi" }}
    dec a
    jr nz,fill
    inc hl
    ld a,b
    or c
    jr nz,packet
    ret
