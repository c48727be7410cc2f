        di
        ld sp,$C000
        ld bc,$7F8C+{{ cpc_mode }}       ; both ROMs off
        out (c),c
        ld hl,pens
        xor a
pen:    out (c),a
        ld c,(hl)
        out (c),c
        inc hl
        inc a
        cp {{ pens | length }}
        jr nz,pen
        ld c,16                 ; a black border
        out (c),c
        ld c,$54
        out (c),c
        jp main

; The keyboard is behind register 14 of the sound chip, which is behind the PPI.
read_row:
        ld bc,$F782             ; port A sends
        out (c),c
        ld bc,$F40E
        out (c),c
        ld bc,$F6C0             ; choose the register
        out (c),c
        ld c,0
        out (c),c
        ld bc,$F792             ; port A receives
        out (c),c
        dec b
        or $40                  ; read it
        out (c),a
        ld b,$F4
        in a,(c)
        ret

pens:   .byte {{ pens | join(",") }}

send:   ldir
seek:
hide:
show:   ret

keys:   .byte 1,1,LEFT, 0,2,RIGHT, 0,1,UP, 0,4,DOWN, 5,$80,NEXT ; the cursor keys and Space
        .byte 9,4,LEFT, 9,8,RIGHT, 9,1,UP, 9,2,DOWN, 9,16,NEXT  ; the joystick
keys_end:
