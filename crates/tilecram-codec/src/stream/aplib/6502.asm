#set long = needs.length > 255
#set near = needs.offset <= 255
; Unpacks an aPLib stream from (src) to (dest). Changes A, X, Y, src and dest.
; Y is 0 between tokens. X is what to add to the next number.
.zp offset, {{ 1 if near else 2 }}      ; the last one
.zp from, 2
.zp count, {{ 2 if long else 1 }}
.zp bits, 1                 ; the unread bits, then a 1
    ldy #0
    lda #%10000000
    sta bits
literal:
    jsr fetch
store:
    sta (dest),y
    ldx #lo(-2)             ; so that the number 2 comes to 0, which means a repeat
    inc dest
    bne token
next_page:
    inc dest+1
token:
    jsr next_bit
    bcc literal
    jsr next_bit
    bcc copy
    jsr next_bit
#if needs.singles
    bcc short_copy
    tya
    ldx #4
single:
    jsr next_bit
    rol a
    dex
    bne single
    cmp #0
    beq store
    jsr locate
    lda (from),y
    bcs store
#endif

short_copy:
    jsr fetch
    lsr a
    beq return
    sta offset
#if not near
    sty offset+1
#endif
#if long
    sty count+1
#endif
    lda #1
    rol a
    bne move

copy:
    jsr number
    tax                     ; the offset's high byte, plus 1
#if needs.repeats
    beq length
#endif
    dex
    jsr fetch
    sta offset
    asl a
#if near
    bcs length
    ldx #2                  ; the length's bonus
#else
    stx offset+1
    txa
    ldx #2
    rol a                   ; the offset in 128s, which decides the length's bonus
    beq length
#if needs.offset >= 32000
    bcs length
    cmp #32000/128
    bcs length
#endif
    dex
#if needs.offset >= 1280
    cmp #1280/128
    bcs length
#endif
    dex
#endif
length:
    jsr number
move:
    sta count
    lda offset
    ldx {{ "#0" if near else "offset+1" }}
    jsr locate
move_byte:
    lda (from),y
    sta (dest),y
    iny
#if long
    bne moved
    inc from+1
    inc dest+1
    dec count+1
moved:
#endif
    cpy count
    bne move_byte
#if long
    lda count+1
    bne move_byte
#endif
    ldx #lo(-1)             ; no repeat can follow
    tya
    ldy #0
    clc
    adc dest
    sta dest
#if long
    bcc same_page           ; a branch cannot reach that far
    inc dest+1
same_page:
    jmp token
#else
    bcc token
    bcs next_page
#endif

fetch:
    lda (src),y
    inc src
    bne return
    inc src+1
return:
    rts

; Returns the next bit in the carry. Keeps A.
next_bit:
    asl bits
    bne return
    pha
    jsr fetch
    rol a
    sta bits
    pla
    rts

; Returns X plus a number in A{{ ", and its high byte in count+1" if long else "" }}.
number:
    stx count
#if long
    sty count+1
#endif
    lda #1
digit:
    jsr next_bit
    rol a
#if long
    rol count+1
#endif
    jsr next_bit
    bcs digit
    adc count
#if long
    bcc return
    inc count+1
#endif
    rts

; Points `from` as far before dest as X and A say, high byte and low. Returns with the carry set.
locate:
    eor #$FF
    sec
    adc dest
    sta from
    txa
    eor #$FF
    adc dest+1
    sta from+1
    rts
