; Unpacks length bytes of rle-escape from (src) to {{ "video RAM" if port else "(dest)" }}, and leaves src after the last byte read.
; Changes A, X, Y, dest and length.
    ldy #0
    lda length              ; count a part page as a page, so that length+1 reaches 0 with the last byte
    beq packet
    inc length+1
packet:
    ldx #1
    jsr fetch
    cmp #{{ escape }}
    bne fill                ; any other value is a run of one
    jsr fetch               ; the value
    pha
    jsr fetch               ; the count
    tax
    pla
fill:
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
    bne fill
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
