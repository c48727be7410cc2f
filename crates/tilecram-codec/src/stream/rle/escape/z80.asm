; Unpacks BC bytes of rle-escape from HL to {{ "video RAM" if port else "DE" }}, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    ld a,(hl)
    cp {{ escape }}
    jr z,run
    {{ "call send" if port else "ldi" }}
    jr next
run:
    inc hl
    inc hl
    ld a,(hl)               ; the count
fill:
    dec hl                  ; back to the value
    {{ "call send" if port else "ldi" }}
    dec a
    jr nz,fill
    inc hl
next:
    ld a,b
    or c
    jr nz,packet
    ret
