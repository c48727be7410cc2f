.import _play

; Empties video memory, and starts the game.
main:
#if chip in ["gb", "gbc"]
        ld a,%10010001          ; the background is at $9800, and its tiles at $8000
        ldh [CONTROL],a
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
#endif
end_update:
        ret
