; Everything that the printers must get right, for the 6502.

WIDTH = 20
BACK = -WIDTH
high = pointer + 1
    .export start, WIDTH, buffer, pointer
    .ram buffer, WIDTH * 2

.scope start
loop:
    lda #BACK
    ldx #lo(table - 1)
    ldy #hi(table + 300)
    cpy #end - table
    adc #1 + 2 << 3 | %1010 & 6
    lda #pointer
    sta high
    sta pointer + 1,x
    lda pointer,y
    ldx pointer,y
    lda (pointer),y
    lda (pointer + 2 - 2,x)
    lda (WIDTH + 1) * 2
    lda WIDTH * 100
    lda buffer,x
    lda table - 1,x
    lda loop
    asl
    bne loop
    jmp (vector)
    .tables
table: .byte 1, -1, lo(loop), hi(loop), end - table, table - end
vector: .word loop, BACK, end - table, table - end
end:
.end
    .zp pointer, 2
    .data
    .byte $01,$FF
