
.ram colours, 16            ; the most recent first. Each is in both nibbles, so that four rotations leave it as it was
.ram margin, 64             ; a copy of the pixels, where the top row finds the row above it
.ram pixels, 64
    xor a
list:
    ld [hl],a
    inc hl
    add a,$11
    jr nc,list
    ld b,128
clear:
    ld [hl],0
    inc hl
    djnz clear

tile:
    ld ix,pixels
    ld a,2*{{ ended }}
    call ask
    jr nc,pixel
#if not port
    pop de
#endif
    pop ix
    ret

; Moves colour A to the front of the list.
promote:
    push de
    ld hl,colours
    ld b,a
move_back:
    ld e,[hl]
    ld [hl],b
    ld b,e
    inc hl
    cp b
    jr nz,move_back
    pop de
    ret

pixel:
    ld a,[ix-1]
    call promote
    ld a,[ix-8]
    call promote
    ld hl,colours-1
try:
    inc hl
    ld b,0
    ld a,[ix-8]
    cp [ix-9]
    jr nz,above
    ld b,2
above:
    cp [hl]
    jr nz,above_right
    set 2,b
above_right:
    ld a,[hl]
    cp [ix-7]
    jr nz,left
    set 3,b
left:
    cp [ix-1]
    jr nz,before
    set 4,b
before:
    cp [ix+0]               ; the last tile's pixel is still here
    ld a,b
    jr nz,compared
    add a,32
compared:
    call ask
    jr nc,try
    ld a,[hl]
    ld [ix+0],a
    ld [ix-64],a
    inc ix
    push ix
    pop hl
    ld a,l
    sub lo(pixels)
    and 7
    jr nz,pixel

    ld b,4
plane:
    push ix
    pop hl
    ld a,%10000000          ; it comes out after eight pixels
gather:
    dec hl
    rrc [hl]
    rra
    jr nc,gather
#if port
    out [VRAM_DATA],a
#else
    ex [sp],hl              ; the destination
    ld [hl],a
    inc hl
    ex [sp],hl
#endif
    djnz plane
    ld a,l
    cp lo(pixels+56)
    jr nz,pixel
    jp tile
