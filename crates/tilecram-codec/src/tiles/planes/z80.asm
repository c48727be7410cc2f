; Puts each tile's planes and rows back in the hardware's order.
.ram stored, {{ size }}
    ld bc,{{ tiles }}
tile:
    push bc
    push hl
    ld de,stored
    ld bc,{{ size }}
    ldir
    pop de
    xor a
byte:
    ld hl,stored
    ld c,a
    add hl,bc
    ldi
    ld b,0
    add a,{{ stride }}
    cp {{ size }}
    jr c,byte
    sub {{ size - 1 }}                  ; round again, from one byte further on
    cp {{ stride }}
    jr c,byte
    ex de,hl
    pop bc
    dec bc
    ld a,b
    or c
    jr nz,tile
    ret
