; Unpacks an aPLib stream from (src) to (dest). Changes A, X, Y, src and dest.
; X stays 0. Between tokens, Y is 1 after a copy, and 2 where a repeat may follow.
.zp offset, 2
.zp from, 2
.zp count, 2
.zp bits, 1                 ; the unread bits, then a 1
    ldx #0
    lda #%10000000
    sta bits
literal:
    jsr fetch
write:
    jsr put
    ldy #2
token:
    jsr next_bit
    bcc literal
    jsr next_bit
    bcc long
    jsr next_bit
    bcc short
    lda #%00010000          ; a single: read digits until this 1 falls out
single_digit:
    jsr next_bit
    rol a
    bcc single_digit
    beq write               ; offset 0 writes a 0
    eor #$FF
    tay
    iny
    dec dest+1              ; a page back, and 256 - offset on
    lda (dest),y
    inc dest+1
    bcs write

short:
    jsr fetch
    lsr a
    beq finished            ; offset 0 ends the stream
    sta offset
    stx offset+1
    stx count+1
    lda #1
    rol a                   ; length 2 or 3
    bne copy

; Reads a number to count+1 and A, with Y in count and the carry clear.
number:
    sty count
    stx count+1
    lda #1
digit:
    jsr next_bit
    rol a
    rol count+1
    jsr next_bit
    bcs digit
finished:
    rts

long:
    jsr number
    sbc count
    bcc bonus_0             ; a repeat
    sta offset+1
    jsr fetch
    sta offset
    asl a
    lda offset+1
    rol a                   ; offset / 128
    ldy #2
    bcs length
    sbc #0                  ; takes 1, so that offsets below 128 wrap round to the far ones
    cmp #32000/128-1
    bcs length
    dey
    cmp #1280/128-1
    bcs length
bonus_0:
    ldy #0
length:
    jsr number
    adc count
    bcc copy
    inc count+1
copy:
    sta count
    tay                     ; count a part page as a page
    beq counted
    inc count+1
counted:
    sec
    lda dest
    sbc offset
    stx from
    tay
    lda dest+1
    sbc offset+1
    sta from+1
move:
    lda (from),y
    jsr put
    iny
    bne moved
    inc from+1
moved:
    dec count
    bne move
    dec count+1
    bne move
    ldy #1
    jmp token

; Returns the next bit in the carry. Keeps A.
next_bit:
    asl bits
    bne return
    pha
    jsr fetch
    rol a
    sta bits
    pla
return:
    rts

fetch:
    lda (src,x)
    inc src
    bne return
    inc src+1
    rts

put:
    sta (dest,x)
    inc dest
    bne return
    inc dest+1
    rts
