
.ram planes, 16
.zp low, 1                  ; a row's planes: guesses leave them at the top as pixels enter at the bottom,
.zp high, 1                 ; and the two change places
.zp around, 1
.zp mode, 1                 ; bit 7 is set to guess from the tile before
.zp line, 1
    lda #0
    sta low
    sta high
tile:
    ldx #{{ ended }}
    jsr ask
    bpl another
    rts
another:
    ldx #49
    jsr ask
    sta mode
    ldx #0
row:
    stx line
    bit mode
    bpl guessed
    lda planes,x
    sta low
    lda planes+8,x
    sta high
guessed:
    ldy #9
    ldx #0
right:
    txa
    and #3
shift:                      ; A is a pixel, + 4 if it was guessed wrongly
    sta around
    lsr a
    rol high
    rol around
    lsr a
    rol low
    rol around
    dey
    beq row_done
    ldx around
#if fast
    dec counts,x
    bmi used_up
    lda kinds,x
    bpl right
    bmi first_wrong
used_up:
    jsr refill
#else
    jsr ask
#endif
    bpl right
first_wrong:
    txa
    ora #16
    tax
wrong:
    txa
    clc
    adc #17                 ; the next colour, and the next try's contexts
    tax
    cpx #67
    bcs known
    jsr ask
    bmi wrong
known:
    txa
    and #3
    ora #4
    bne shift
row_done:
    ldx line
    lda low
    ldy high
    sta high
    sta planes+8,x
    tya
    sta low
    sta planes,x
    inx
    cpx #8
    bne row

    ldy #0
send:
    lda planes,y
#if port
    sta VRAM_DATA
#else
    sta (dest),y
#endif
    iny
    cpy #16
    bne send
#if not port
    lda dest
    adc #15                 ; with the carry, that is one tile on
    sta dest
    bcc moved
    inc dest+1
moved:
#endif
    jmp tile
