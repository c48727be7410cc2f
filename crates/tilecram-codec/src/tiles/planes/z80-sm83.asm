; Puts each tile's planes and rows back in the hardware's order.
.ram stored, {{ size }}
    ld bc,{{ tiles }}
tile:
    push bc
    push hl
    ld de,stored
#if cpu == "z80"
    ld bc,{{ size }}
    ldir
#else
    ld b,{{ size }}
save:
    ld a,[hl+]
    ld [de],a
    inc de
    djnz save
#endif
    pop de
    xor a
byte:
    ld hl,stored
    ld c,a
    add hl,bc
#if cpu == "z80"
    ldi
    ld b,0
#else
    ld a,[hl]
    ld [de],a
    inc de
    ld a,c
#endif
    add a,{{ stride }}
    cp {{ size }}
    jr c,byte
    sub {{ size - 1 }}                  ; round again, from one byte further on
    cp {{ stride }}
    jr c,byte
#if cpu == "z80"
    ex de,hl
#else
    ld h,d
    ld l,e
#endif
    pop bc
    dec bc
    ld a,b
    or c
    jr nz,tile
    ret
