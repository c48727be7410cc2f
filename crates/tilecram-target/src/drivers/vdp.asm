; The video chip's ports, which work alike on the TMS9918 and the Master System.

set_registers:
        in a,(VDP_CONTROL)      ; forget any half-written address
        ld hl,registers
        ld b,registers_end-registers
        ld d,$80
next_register:
        ld e,(hl)
        call control
        inc hl
        inc d
        djnz next_register
        ret

hide:   ld de,$8100+DISPLAY_OFF
        jr control
show:   ld de,$8140+DISPLAY_OFF
        jr control
seek:   set 6,d
control:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        out (VDP_CONTROL),a
        ret

send:   ld a,(hl)
        out (VDP_DATA),a
        cpi
        jp pe,send
        ret
