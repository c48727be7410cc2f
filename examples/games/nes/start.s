; Mapper 0, with 32K of ROM, and RAM for the tiles.
        .import _play
        .importzp sp

        .segment "HEADER"
        .byte "NES", $1A, 2, 0

        .segment "CODE"
reset:  sei
        cld
        ldx #$FF
        txs
        inx
        stx $2000
        stx $2001
        stx sp                  ; C's own stack runs down from $0800
        lda #8
        sta sp+1
        jmp _play

        .segment "VECTORS"
        .word reset, reset, reset
