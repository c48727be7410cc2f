RSLREG = $0138
ENASLT = $0024
EXPTBL = $FCC1
VDP_DATA = $98
VDP_CONTROL = $99

        .byte $41,$42           ; AB marks a cartridge
        .word start, 0,0,0,0,0,0

; The BIOS maps only the first 16K. Put the same slot and subslot at $8000 too.
start:  di
        ld sp,$F300
        call RSLREG
        rrca
        rrca
        and 3
        ld c,a
        ld b,0
        ld hl,EXPTBL
        add hl,bc
        ld a,(hl)
        and $80
        or c
        ld c,4
        add hl,bc
        ld c,a
        ld a,(hl)
        and $0C
        or c
        ld h,$80
        call ENASLT
        call set_registers
        jp main

; Row 14 stands for the first joystick, which is in that register of the sound chip.
read_row:
        cp 14
        jr z,joystick
        ld b,a
        in a,($AA)
        and $F0
        or b
        out ($AA),a
        in a,($A9)
        ret
joystick:
        out ($A0),a
        in a,($A2)
        ret

keys:   .byte 8,$10,LEFT, 8,$80,RIGHT, 8,$20,UP, 8,$40,DOWN, 8,1,NEXT   ; the cursor keys and Space
        .byte 14,4,LEFT, 14,8,RIGHT, 14,1,UP, 14,2,DOWN, 14,16,NEXT
keys_end:
