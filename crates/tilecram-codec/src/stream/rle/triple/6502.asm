; Unpacks length bytes of rle-triple from (src) to (dest), and leaves src after the last byte read.
; Changes A, X, Y, dest and length.
    ldy #0
    lda length              ; count a part page as a page, so that length+1 reaches 0 with the last byte
    beq packet
    inc length+1
packet:
    jsr single
    beq return
    cmp (src),y
    bne packet
    jsr single
    beq return
    cmp (src),y
    bne packet
    jsr fetch
    pha
    jsr fetch               ; the count, which leaves out the third byte
    tax
    inx
    pla
    jsr fill
    bne packet
return:
    rts

; Copies one byte, or from `fill` writes X of A. Keeps the byte in A, and returns Z after the last of all.
single:
    jsr fetch
    ldx #1
fill:
    sta (dest),y
    inc dest
    bne written
    inc dest+1
written:
    dec length
    bne counted
    dec length+1
counted:
    dex
    bne fill
    ldx length+1
    rts

fetch:
    lda (src),y
    inc src
    bne fetched
    inc src+1
fetched:
    rts
