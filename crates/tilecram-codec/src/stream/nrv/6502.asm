; Unpacks an NRV2B stream from (src) to (dest). Changes A, X, Y, src and dest.
; X stays 0.
.zp offset, 2               ; the last one, less 1
.zp from, 2
.zp count, 2
.zp bits, 1                 ; the unread bits, then a 1
    ldx #0
    stx offset
    stx offset+1
    lda #%10000000
    sta bits
    bne token
literal:
    jsr fetch
    jsr put
token:
    jsr next_bit
    bcs literal
    jsr number
    sbc #3
    bcc read_count          ; the last offset again
    sta offset+1
    jsr fetch
    sta offset
read_count:
    ldy #1                  ; what to add to the count
    lda #%01000000          ; read digits until this 1 falls out
count_digit:
    jsr next_bit
    rol a
    bcc count_digit
    bne lengthen
    jsr number
    ldy #3
lengthen:
    sty count
#if needs.offset > 3328
    ldy offset+1
    cpy #hi($D00)           ; far copies are one longer
#else
    clc
#endif
    adc count
    bcc copy
    inc count+1
copy:
    sta count
    tay                     ; count a part page as a page
    beq counted
    inc count+1
counted:
    clc                     ; takes the 1 more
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
    beq token

; Reads a number to count+1 and A, with the carry set.
number:
    stx count+1
    lda #1
digit:
    jsr next_bit
    rol a
    rol count+1
    bcs finished            ; only the end marker has more than 16 bits
    jsr next_bit
    bcc digit
    rts
finished:
    pla                     ; return to the caller's caller
    pla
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
