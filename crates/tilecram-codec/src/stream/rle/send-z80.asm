
; Does for the port what ldi does for memory.
send:
    push af
    ld a,(hl)
    out (VRAM_DATA),a
    pop af
    inc hl
    dec bc
    ret
