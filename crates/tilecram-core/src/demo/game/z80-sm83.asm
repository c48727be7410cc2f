.import _play

; Empties video memory, and starts the game.
main:
#if chip in ["gb", "gbc"]
        ld a,%10010011          ; sprites are on, the background is at $9800, and its tiles are at $8000
        ldh [CONTROL],a
        ld hl,dma_code
        ld de,dma
        ld b,DMA_BYTES
install:
        ld a,[hl+]
        ld [de],a
        inc de
        djnz install
#elif chip == "sms"
        ld de,$86FF             ; the sprites' tiles are at $2000
        call control
#endif
#for address in video
        ld de,{{ address }}
        call seek
        call clear
#endfor
        jp _play

clear:  ld bc,{{ video_bytes }}
zero:   xor a
#if chip in ["sms", "tms9918"]
        out (VDP_DATA),a
#else
        ld [de],a
        inc de
#endif
        dec bc
        ld a,b
        or c
        jr nz,zero
        ret

#if chip in ["gb", "gbc"]
; Only HRAM can be read during the transfer, so the wait for it runs there.
DMA_BYTES = 8
.zp dma, 8
dma_code:
        ldh [$FF46],a
        ld b,40
busy:   djnz busy
        ret

copy_sprites:
        ld a,{{ oam // 256 }}
        jp dma
#elif sprites
copy_sprites:
        ld de,{{ "$3F00" if chip == "sms" else "$1B00" }}
        call seek
        ld hl,{{ oam }}
        ld bc,{{ 256 if chip == "sms" else 128 }}
        jp send
#endif

begin_update:
#if chip in ["gb", "gbc"]
        ldh a,[LY]
        cp 144
        jr nz,begin_update
#elif chip in ["sms", "tms9918"]
        in a,(VDP_CONTROL)      ; forget a frame that has passed
frame:  in a,(VDP_CONTROL)
        rla
        jr nc,frame
#else
        ld bc,1000              ; with the drawing that follows, about a frame
pause:  dec bc
        ld a,b
        or c
        jr nz,pause
#endif
end_update:
        ret
