VDP_DATA = $BE
VDP_CONTROL = $BF
DISPLAY_OFF = {{ "$82" if tall else "$80" }}

        di
        ld sp,$DFF0
        call set_registers
        jp main
#for _ in range(92)
        .byte 0
#endfor
        retn                    ; the Pause button calls $0066

; Mode 4: tiles at 0, names at $3800, and no scrolling.
registers:
        .byte $06,DISPLAY_OFF,$FF,$FF,$FF,$FF,$FB,$00,$00,$00,$FF
registers_end:

read_row:
        in a,($DC)
        ret

keys:   .byte 0,4,LEFT, 0,8,RIGHT, 0,1,UP, 0,2,DOWN, 0,16,NEXT
keys_end:
