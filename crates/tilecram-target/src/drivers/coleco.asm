VDP_DATA = $BE
VDP_CONTROL = $BF

        .byte $55,$AA           ; marks a cartridge that starts without the title screen
        .word 0,0,0,0, start
#for _ in range(21)
        .byte 0                 ; the restarts, which are not used
#endfor
        retn                    ; the video chip's interrupt comes to $8021

start:  di
        ld sp,$7400
        out ($C0),a             ; read the joystick, and not the keypad
        call set_registers
        jp main

read_row:
        in a,($FC)
        ret

keys:   .byte 0,8,LEFT, 0,2,RIGHT, 0,1,UP, 0,4,DOWN, 0,64,NEXT
keys_end:
