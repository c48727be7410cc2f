.code
.export decode
.scope decode
.ram cells, {{ size.width }}
.zp place, 2
.zp rows_left, 1
{{ prologue }}
    ldy dest
    sty place
    ldy dest+1
    sty place+1
    jsr open
    lda #{{ size.height }}
    sta rows_left
send_row:
    lda #lo(cells)
    sta dest
    lda #hi(cells)
    sta dest+1
    jsr next
    lda place+1
    sta VRAM_ADDRESS
    lda place
    sta VRAM_ADDRESS
    clc
    adc #32
    sta place
    bcc placed
    inc place+1
placed:
    ldx #0
send_cell:
    lda cells,x
    sta VRAM_DATA
    inx
    cpx #{{ size.width }}
    bne send_cell
    dec rows_left
    bne send_row
    rts
.end

