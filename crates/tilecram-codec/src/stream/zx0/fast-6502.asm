#set long = needs.length > 255
; Unpacks a ZX0 stream from (src) to (dest), with no calls on the common paths. Changes A, X, Y, src and dest.
; X stays 0. Y is the destination's low byte, so that one index serves it and the source of a copy.
; Blocks take an even number of bits, so only a stop bit can find `bits` empty, and that looks like a 1.
.zp from, 2                 ; the destination's page minus the offset
.zp offset_high, 1          ; negated; the low byte stays in from
.zp count, 1                ; 0 means 256
#if long
.zp pages, 1                ; further 256s; 0 between blocks
#endif
.zp bits, 1                 ; the unread bits, then a 1
    ldy dest
#if needs.first_offset
    ldx #$FF
    stx from
    stx offset_high
    inx
#else
    ldx #0
#endif
    stx dest
#if long
    stx pages
#endif
    lda #%10000000
    sta bits
literals:
    lda #1
    asl bits
    beq literals_refill
    bcs literals_counted
literals_length:
    jsr length
literals_counted:
    sta count
literal:
    lda (src,x)
    sta (dest),y
    inc src
    beq literal_src_page
literal_read:
    iny
    beq literal_dest_page
literal_written:
    dec count
    bne literal
#if long
    lda pages
    bne literal_page
#endif
    asl bits
    bcs new_offset
    lda #1                  ; the last offset again
    asl bits
    bne repeat_stop
    jsr refill
repeat_stop:
    bcs copy
    jsr length
    jmp copy

literals_refill:
    jsr refill
    bcs literals_counted
    bcc literals_length
literal_src_page:
    inc src+1
    jmp literal_read
literal_dest_page:
    inc dest+1
    jmp literal_written
#if long
literal_page:
    dec pages
    jmp literal
#endif

copy_dest_page:
    inc dest+1
    inc from+1
    jmp copy_written
#if long
copy_page:
    dec pages
    jmp copy_byte
#endif
copy_pair:
    lda #2
copy:
    sta count
    lda dest+1
    clc
    adc offset_high
    sta from+1
copy_byte:
    lda (from),y
    sta (dest),y
    iny
    beq copy_dest_page
copy_written:
    dec count
    bne copy_byte
#if long
    lda pages
    bne copy_page
#endif
    asl bits
    bcc literals

new_offset:
    lda #%11111110          ; the digits come inverted, so invert the leading 1 too
    asl bits
    bcs high_stop
high_digit:
    asl bits
    rol a
    asl bits
    bcc high_digit
high_stop:
    bne high_done
    jsr refill
    bcc high_digit
high_done:
    adc #0                  ; adds the stop bit, giving minus the high part
    beq return              ; 256 ends the stream
    sec
    ror a
    sta offset_high
    lda (src,x)
    inc src
    bne low_read
    inc src+1
low_read:
    ror a                   ; out comes the length's first stop bit
    sta from
    bcs copy_pair
    lda #1
    jsr digits
    adc #0                  ; the stop bit again: one byte more than the length says
    jmp copy

#if long
; Finishes a number that starts in A, as a count in A and pages.
length:
    jsr digits
    cmp #0
    bne return
    dec pages               ; a count of 0 already stands for one page
    rts

#endif
; Adds digits to {{ "pages and " if long else "" }}A up to the stop bit.
#if not long
length:
#endif
digits:
    asl bits
    rol a
#if long
    rol pages
#endif
    asl bits
    bcc digits
    bne return
    jsr refill
    bcc digits
return:
    rts

; Fetches eight bits, and returns the first in the carry. Keeps A.
refill:
    sta count
    lda (src,x)
    rol a
    sta bits
    lda count
    inc src
    bne return
    inc src+1
    rts
