; Puts each tile's planes and rows back in the hardware's order. src counts the tiles.
.ram stored, {{ size }}
    lda #lo({{ tiles }})
    sta src
#if tiles > 256
    lda #hi({{ tiles + 255 }})
    sta src+1
#endif
tile:
    ldy #{{ size - 1 }}
save:
    lda (dest),y
    sta stored,y
    dey
    bpl save
    lda #0
byte:
    tax
    iny
    lda stored,x
    sta (dest),y
    txa
    clc
    adc #{{ stride }}
    cmp #{{ size }}
    bcc byte
    sbc #{{ size - 1 }}                 ; round again, from one byte further on
    cmp #{{ stride }}
    bcc byte
    tya
    adc dest                ; with the carry, that is one tile on
    sta dest
    bcc moved
    inc dest+1
moved:
    dec src
    bne tile
#if tiles > 256
    dec src+1
    bne tile
#endif
    rts
