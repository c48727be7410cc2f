; Mapper 0, with 32K of ROM, RAM for the tiles, and the name tables side by side.
        .import _play, world_camera_vblank
        .importzp sp
        .export _is_waiting

        .segment "HEADER"
        .byte "NES", $1A, 2, 0, 1

        .segment "BSS"
_is_waiting:
        .res 1                  ; the game sets it when a frame is ready

        .segment "CODE"
reset:  sei
        cld
        ldx #$FF
        txs
        inx
        stx $2000
        stx $2001
        stx _is_waiting
        stx sp                  ; C's own stack runs down from $0800
        lda #8
        sta sp+1
        jmp _play

nmi:    pha
        lda _is_waiting
        beq late
        txa
        pha
        tya
        pha
        lda #0
        sta _is_waiting
        sta $2003
        lda #2                  ; the sprites are at $0200
        sta $4014
        jsr world_camera_vblank
        pla
        tay
        pla
        tax
late:   pla
        rti

        .segment "VECTORS"
        .word nmi, reset, reset
