
.ram bottoms, 31            ; the last line of each tile, from the one above on
.ram lines, 8               ; of the tile to the left until they are replaced, from the bottom up
.ram kinds, 9               ; of those: 1 is as above, 2 is as to the left, and 3 is neither
    ld b,48
clear:
    ld [hl],0
    inc hl
    djnz clear

tile:
    ld a,2*{{ ended }}
    call ask
    jr nc,another
#if not port
    pop de
#endif
    pop ix
    ret
another:
    push bc
    push de
    ld hl,bottoms+1
    ld de,bottoms
    ld a,[de]
    ld bc,31
    ldir
    pop de
    pop bc
    ld h,a
    ld ix,lines+7

line:                       ; H is the byte above, and L the one to the left
    ld l,[ix+0]
    ld a,[ix+8]
    cp 2
    ld a,[ix+9]
    rla
    add a,a
    inc l
    dec l
    jr nz,compared
    inc a
compared:
    or 32
    add a,a
    add a,a
    push af
    call ask
    ex [sp],hl
    ld a,h                  ; the context again, without losing the carry
    pop hl
    ld [ix+8],1
    jr c,known
    add a,2
    call ask
    inc [ix+8]
    jr c,in_l
    inc [ix+8]
    ld a,h
    swap a
    ld h,a
    ld a,8
pixel:
    push af
    ld a,l
    xor h
    and 3
    xor h
    and 63
    add a,a
    call ask
    rl l
    rlc h
    pop af
    dec a
    jr nz,pixel
in_l:
    ld h,l
known:
    ld [ix+0],h
    ld a,h
#if port
    out [VRAM_DATA],a
#else
    ex [sp],hl              ; the destination
    ld [hl],a
    inc hl
    ex [sp],hl
#endif
    push ix
    ex [sp],hl
    ld a,l
    pop hl
    dec ix
    cp lo(lines)
    jr nz,line
    jp tile
