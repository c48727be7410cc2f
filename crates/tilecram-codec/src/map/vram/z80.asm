.code
.export decode
.scope decode
.ram cells, {{ size.width }}
{{ prologue }}
    push de
    call open
    pop hl
    ld b,{{ size.height }}
send_row:
    push bc
    push hl
    ld de,cells
    call next
    pop hl
    ld a,l
    out (VRAM_ADDRESS),a
    ld a,h
    out (VRAM_ADDRESS),a
    ld de,cells
    ld bc,{{ size.width }}*256+{{ 64 if chip == "sms" else 32 }}         ; the cells to send, and the step to the next row
send_cell:
    ld a,(de)
    inc de
    out (VRAM_DATA),a
#if chip == "sms"
    ld a,0                  ; slower than xor a, as the port needs
    out (VRAM_DATA),a
#endif
    djnz send_cell
    add hl,bc
    pop bc
    djnz send_row
    ret
.end

