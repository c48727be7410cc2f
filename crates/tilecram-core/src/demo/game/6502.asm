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

begin_update:
        jmp vblank

; Writing to video memory disturbs the scroll.
end_update:
        lda #0
        sta PPUCTRL
        sta PPUSCROLL
        sta PPUSCROLL
        rts
