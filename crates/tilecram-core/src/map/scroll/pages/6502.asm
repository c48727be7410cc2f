dest = levels_dest
; Each of `places` is x, y and the level.
.scope decode
.zp place, 2
#if not wide
    ldx #0
#endif
    tay
    lda dest
    pha
    lda dest+1
    pha
    lda #lo(places)
    sta place
    lda #hi(places)
    sta place+1
#for _ in range(5)
    tya
    clc
    adc place
    sta place
    txa
    adc place+1
    sta place+1
#endfor
    ldy #3
corner:
    lda (place),y
    sta levels_view_x,y
    dey
    bpl corner
    ldy #4
    lda (place),y
    jsr levels_open
    jsr levels_move
    pla
    sta dest+1
    pla
    sta dest
    lda #0
next:
    sta place
    jsr levels_row
    lda dest
    clc
    adc #levels_WIDTH
    sta dest
    bcc counted
    inc dest+1
counted:
    ldx place
    inx
    txa
    cmp #levels_HEIGHT
    bne next
    rts
.end
