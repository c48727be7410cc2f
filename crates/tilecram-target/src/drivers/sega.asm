VDP_DATA = $BE
VDP_CONTROL = $BF

        di
        ld sp,{{ "$DFF0" if chip == "sms" else "$C400" }}
        call set_registers
        jp main
#for _ in range(92)
        .byte 0
#endfor
        retn                    ; the Pause button calls $0066

read_row:
        in a,($DC)
        ret

keys:   .byte 0,4,LEFT, 0,8,RIGHT, 0,1,UP, 0,2,DOWN, 0,16,NEXT
keys_end:
