; Unpacks length bytes of rle-flag from (src) to {{ "video RAM" if port else "(dest)" }}, and leaves src after the last byte read.
; Changes A, X, Y, dest and length.
    ldy #0
    lda length              ; count a part page as a page, so that length+1 reaches 0 with the last byte
    beq packet
    inc length+1
packet:
    jsr fetch
    cmp #$80
    and #%00111111
    tax
#if bias
    inx
#endif
read:
    jsr fetch
write:
#if port
    sta VRAM_DATA
#else
    sta (dest),y
    inc dest
    bne written
    inc dest+1
written:
#endif
    dec length
    bne counted
    dec length+1
counted:
    dex
    beq next
    bcs read                ; the carry is set for literals
    bcc write
next:
    lda length+1
    bne packet
    rts

fetch:
    lda (src),y
    inc src
    bne fetched
    inc src+1
fetched:
    rts
