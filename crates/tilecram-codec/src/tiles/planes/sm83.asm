; Puts each tile's planes and rows back in the hardware's order.
.ram stored, {{ size }}
    ld bc,{{ tiles }}
tile:
    push bc
    push hl
    ld de,stored
    ld b,{{ size }}
save:
    ld a,[hl+]
    ld [de],a
    inc de
    dec b
    jr nz,save
    pop de
    xor a
byte:
    ld hl,stored
    ld c,a
    add hl,bc
    ld a,[hl]
    ld [de],a
    inc de
    ld a,c
    add a,{{ stride }}
    cp {{ size }}
    jr c,byte
    sub {{ size - 1 }}                  ; round again, from one byte further on
    cp {{ stride }}
    jr c,byte
    ld h,d
    ld l,e
    pop bc
    dec bc
    ld a,b
    or c
    jr nz,tile
    ret
