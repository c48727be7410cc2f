JOYP = $FF00
LCDC = $FF40
SCY = $FF42
SCX = $FF43
LY = $FF44
VBK = $FF4F
CONTROL = $FFFE                 ; a load leaves the value for LCDC here

        di
        ld sp,$E000
        call hide
        xor a
        ldh [SCY],a
        ldh [SCX],a
        jp main

; Stopping the LCD outside the vertical blank can damage it.
hide:   ldh a,[LCDC]
        add a,a
        ret nc
        ldh a,[LY]
        cp 144
        jr nz,hide
        xor a
        ldh [LCDC],a
        ret

show:   ldh a,[CONTROL]
        ldh [LCDC],a
        ret

; An address $2000 past video memory stands for its second bank.
seek:
#if chip == "gbc"
        bit 6,d
        ret nz
        ld a,d
        swap a
        rra
        and 1
        ldh [VBK],a
        res 5,d
#endif
        ret

read_row:
        ldh [JOYP],a
        ld b,4                  ; the lines take a moment to settle
reread: ldh a,[JOYP]
        dec b
        jr nz,reread
        ret

keys:   .byte $20,2,LEFT, $20,1,RIGHT, $20,4,UP, $20,8,DOWN, $10,1,NEXT
keys_end:
