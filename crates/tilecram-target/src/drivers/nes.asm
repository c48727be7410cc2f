PPUCTRL = $2000
PPUMASK = $2001
PPUSTATUS = $2002
OAMADDR = $2003
PPUSCROLL = $2005
PPUADDR = $2006
VIDEO_DATA = $2007
OAMDMA = $4014
PAD = $4016
SPRITES = $0200
.zp buttons, 1

        sei
        cld
        ldx #$FF
        txs
        inx
        stx PPUCTRL
        stx PPUMASK
        jsr vblank              ; the PPU ignores writes for its first frame
        jsr vblank
        jmp main

vblank: bit PPUSTATUS
drawing:
        bit PPUSTATUS
        bpl drawing
        rts

hide:   jsr vblank
        lda #0
        sta PPUMASK
#if sprites
        tax
        lda #$FF                ; below the display
park:   sta SPRITES,x
        inx
        bne park
#endif
        rts

show:   jsr vblank
        lda #{{ "$20" if tall else "0" }}
        sta PPUCTRL
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
#if sprites
        sta OAMADDR
        lda #hi(SPRITES)
        sta OAMDMA
        lda #%00011110          ; sprites and the background, up to the left edge
#else
        lda #%00001010          ; the background, up to the left edge
#endif
        sta PPUMASK
        rts

seek:   stx PPUADDR
        sta PPUADDR
        rts

read_row:
        lda #1
        sta PAD
        sta buttons             ; this bit falls out after eight shifts
        lsr a
        sta PAD
button: lda PAD
        lsr a
        rol buttons
        bcc button
        lda buttons
        eor #$FF
        rts

keys:   .byte 0,2,LEFT, 0,1,RIGHT, 0,8,UP, 0,4,DOWN, 0,$80,NEXT
keys_end:
