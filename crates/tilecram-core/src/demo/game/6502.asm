.import _play
.importzp sp

; Empties video memory, and starts the game.
main:   lda #0
        tax
        jsr seek
        ldy #$24
zero:   sta VIDEO_DATA
        inx
        bne zero
        dey
        bne zero
        sta sp                  ; C's own stack runs down from $0800
        lda #8
        sta sp+1
        jmp _play

copy_sprites:
        lda #0
        sta OAMADDR
        lda #hi(SPRITES)
        sta OAMDMA
        rts

begin_update:
        jmp vblank

; Writing to video memory disturbs the scroll.
end_update:
        lda #%00001000          ; the sprites' tiles are at $1000
        sta PPUCTRL
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
        rts
