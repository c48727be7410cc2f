; Unpacks tiles from HL to DE, a pixel at a time. Changes AF, BC, DE and HL.
; DE reads the stream, and the destination is on the stack.
.ram chances, 128           ; of a yes in each context, in 256ths
.ram margin, 8              ; the row above the first
.ram pixels, 64             ; each is its colour * 4 + its count of wrong guesses
.ram bits, 1                ; the unread bits, then a 1
.ram range, 1
.ram value, 1
.ram mode, 1                ; bits 0-5 flip a pixel's number; bit 6 is set to guess from above
    push de
    ld d,h
    ld e,l
    ld hl,chances
    ld bc,202*256+$80       ; $80 is an even chance, colour 0, no bits, and the first range
clear:
    ld [hl],c
    inc hl
    dec b
    jr nz,clear
    ld a,[de]
    inc de
    ld [hl],a
#if tables
    cp $80
    jp c,tile

; A name table, whose rows are 32 bytes apart. `pixels` has each byte of its last row, followed by that byte's kind.
    add a,lo(pixels+126)
    ld [margin],a           ; now the low byte of the address of a row's last byte
    ld a,[de]
    inc de
    ld [hl+],a
    ld [hl],b               ; `mode` is now the next new tile
row:
    ld c,64
    call ask
    pop hl
    ret c
    push hl
    ld hl,pixels-2
cell:
    ld b,[hl]
    inc hl
    ld c,[hl]
    inc hl
    inc hl
    ld a,[hl-]
    add a,a
    add a,a
    or c
    add a,a
    add a,a
    ld c,a
    call ask
    ld a,[hl]
    jr c,named
    inc c
    call ask
    jr c,in_b
    inc c
    call ask
    ld a,[mode]
    jr c,named
    ld c,67
digit:
    call ask
    ccf
    rl b
    inc c
    ld a,c
    cp 75
    jr nz,digit
in_b:
    ld a,b
named:
    ld [hl+],a
    ld b,a
    ld a,c
    and 3
    ld [hl-],a
    ld a,[mode]
    scf
    sbc a,b
    jr nc,seen
    ld a,b
    inc a
    ld [mode],a
seen:
    ld a,[margin]
    cp l
    jr nz,cell

    pop bc
    ld hl,32
    add hl,bc
    push hl
    ld hl,pixels-2
send:
    inc hl
    inc hl
    ld a,[hl]
    ld [bc],a
    inc bc
    ld a,[margin]
    cp l
    jr nz,send
    jr row
#endif

tile:
    ld hl,mode_bits
    ld bc,4
question:
    call ask
    sbc a,a
    and [hl]
    inc hl
    or b
    ld b,a
    dec c
    jr nz,question
    ld [mode],a
    rla
    pop hl
    ret c                   ; the stream has ended
    push hl

    ld hl,pixels
pixel:
    push hl
    ld a,[mode]
    cp %01000000
    jr c,guess              ; the last tile's pixel is still here
    ld bc,-8
    add hl,bc
guess:
    ld a,[hl]
    pop hl
    and %1100
    ld b,a
    add a,a
    add a,a
    or 64
    ld c,a
    ld a,l
    sub lo(pixels)
    and 7
    jr z,try                ; there is nothing to the left
    dec hl
    ld a,[hl+]
    or c
    ld c,a
try:
    call ask
    jr nc,right
    ld a,b
    add a,%0101             ; the next colour, and one more wrong guess
    and %1111
    ld b,a
    srl c
    ld a,c
    cp 16
    jr nc,try
right:
    ld a,b
    ld [hl+],a
    ld a,l
    cp lo(pixels+64)
    jr nz,pixel

    pop hl
    ld b,0
draw:
    push hl
    ld a,[mode]
    xor b
    and 63
    add a,lo(pixels)
    ld l,a
    adc a,hi(pixels)
    sub l
    ld h,a
    ld a,[hl]
    pop hl
    swap a
    rla
    inc hl
    rl [hl]
    dec hl
    rla
    rl [hl]
    inc b
    ld a,b
    and 7
    jr nz,draw
    inc hl
    inc hl
    bit 6,b
    jr z,draw
    push hl
    jp tile

; Answers the question whose context is C, with the carry set for yes. Keeps BC and HL.
ask:
    push hl
    push bc
    ld hl,chances
    ld b,0
    add hl,bc
    push hl
    ld c,[hl]
widen:
    ld hl,range
    bit 7,[hl]
    jr nz,split
    sla [hl]
    dec hl
    sla [hl]
    jr nz,take_bit
    ld a,[de]
    inc de
    rla
    ld [hl],a
take_bit:
    inc hl
    inc hl
    rl [hl]
    jr widen
split:
    xor a
    scf                     ; C runs out with this bit
    rr c
multiply:
    jr nc,halve
    add a,[hl]
halve:
    rra
    srl c
    jr nz,multiply
    ld c,a
    inc hl
    ld a,[hl]
    sub c
    jr c,narrow
    ld [hl-],a
    ld a,[hl+]
    sub c
    ld c,a
narrow:
    dec hl
    ld [hl],c
    pop hl                  ; the chance moves an eighth of the way to the answer
    push af
    sbc a,a
    and 32
    add a,[hl]
    ld c,[hl]
    srl c
    srl c
    srl c
    sbc a,c
    ld [hl],a
    pop af
    pop bc
    pop hl
    ret

mode_bits:
    .byte %00000111,%00111000,%01000000,%10000000
