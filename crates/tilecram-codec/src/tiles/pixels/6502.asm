; Unpacks tiles from (src) to {{ "video RAM" if port else "(dest)" }}, a pixel at a time. Changes A, X, Y, src and dest.
.ram chances, 128           ; of a yes in each context, in 256ths
.ram above, 8               ; the row above the first
.ram pixels, 64             ; each is its colour * 4 + its count of wrong guesses
.zp bits, 1                 ; the unread bits, then a 1
.zp range, 1
.zp value, 1
.zp mode, 1                 ; bits 0-5 flip a pixel's number; bit 6 is set to guess from above
.zp colour, 1
.zp work, 1
    ldx #200
    lda #$80                ; an even chance, colour 0, no bits, and the first range
clear:
    sta chances-1,x
    dex
    bne clear
    sta bits
    sta range
    jsr fetch
    sta value
#if tables
    asl a
    bcc tile

; A name table, 32 bytes wide. Its last row is at `above`, and those bytes' kinds are in the second half of `pixels`.
    jsr fetch
    sta value
    stx mode                ; now the next new tile
row:
    ldx #64
    jsr ask
    ldy #0
    bcs cell
    rts
cell:
    lda pixels+32,y
    asl a
    asl a
    ora pixels+31,y
    asl a
    asl a
    tax
    jsr ask
    lda above,y
    bcc named
    inx
    jsr ask
    lda above-1,y
    bcc named
    inx
    jsr ask
    lda mode
    bcc named
    ldx #67
digit:
    jsr ask
    rol colour
    inx
    cpx #75
    bne digit
    lda colour
named:
    sta above,y
    sta VRAM_DATA
    cmp mode
    bcc seen
    sta mode
    inc mode
seen:
    txa
    and #3
    sta pixels+32,y
    iny
    cpy #32
    bne cell
    beq row
#endif

tile:
    ldy #0
    sty mode
    ldx #4
question:
    jsr ask
    bcs answered
    lda mode_bits-1,x
    ora mode
    sta mode
answered:
    dex
    bne question

pixel:
    lda pixels,y            ; the last tile's pixel is still here
    bit mode
    bpl not_ended
    rts
not_ended:
    bvc guess
    lda above,y
guess:
    and #%1100
    sta colour
    asl a
    asl a
    ora #64
    tax
    tya
    and #7
    beq try                 ; there is nothing to the left
    txa
    ora pixels-1,y
    tax
try:
    jsr ask
    lda colour
    bcs right
    adc #%0101              ; the next colour, and one more wrong guess
    and #%1111
    sta colour
    txa
    lsr a
    tax
    cpx #16
    bcs try
    lda colour
right:
    sta pixels,y
    iny
    cpy #64
    bne pixel

    lda #%0100
    sta colour              ; now the bit of the plane being drawn
plane:
    ldy #0
draw:
    tya
    eor mode
    and #63
    tax
    lda pixels,x
    and colour
    cmp #1
    rol work
    iny
    tya
    and #7
    bne draw
#if port
    lda work
    sta VRAM_DATA
#else
    tax
    lda work
    sta (dest,x)
    inc dest
    bne drawn
    inc dest+1
drawn:
#endif
    cpy #64
    bne draw
    asl colour
    lda colour
    cmp #%10000
    bne plane
    jmp tile

; Answers the question whose context is X, with the carry clear for yes. Keeps X and Y.
widen:
    asl range
    asl bits
    bne take_bit
    jsr fetch
    rol a
    sta bits
take_bit:
    rol value
ask:
    lda range
    bpl widen
    lda chances,x
    sec                     ; work runs out with this bit
    ror a
    sta work
    lda #0
multiply:
    bcc halve
    clc
    adc range
halve:
    ror a
    lsr work
    bne multiply
    sta work
    lda value               ; the carry is set
    sbc work
    bcc narrow
    sta value
    lda range
    sbc work
    sta work
narrow:
    lda work
    sta range
    php
    lda chances,x           ; the chance moves an eighth of the way to the answer
    lsr a
    lsr a
    lsr a
    adc #$FF                ; rounds, and takes 1 so that inverting negates
    eor #$FF
    clc
    adc chances,x
    plp
    bcs learnt
    adc #32
learnt:
    sta chances,x
    rts

fetch:
    sty work
    ldy #0
    lda (src),y
    ldy work
    inc src
    bne fetched
    inc src+1
fetched:
    rts

mode_bits:
    .byte %10000000,%01000000,%00111000,%00000111
