; Shows art.asm's tiles in names.asm's first screen.
        .import art_decode, art_pal, names_decode
        .importzp art_dest, names_dest
        .segment "HEADER"
        .byte "NES", $1A, 2, 0
        .segment "CODE"
reset:  ldy #3
wait:   bit $2002
        bpl wait
        dey
        bne wait
        sty art_dest
        sty art_dest+1
        jsr art_decode
        lda #$C4                ; row 6, column 4
        sta names_dest
        lda #$20
        sta names_dest+1
        lda #0
        jsr names_decode
        lda #$3F
        sta $2006
        ldx #0
        stx $2006
colour: txa
        and #3
        tay
        lda art_pal,y
        sta $2007
        inx
        cpx #16
        bne colour
        lda #0
        sta $2000
        sta $2005
        sta $2005
        lda #$0A
        sta $2001
stop:   jmp stop
        .segment "VECTORS"
        .word reset, reset, reset
