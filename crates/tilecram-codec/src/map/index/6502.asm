#if index == "pointers" and owners|length > 256
; Look up the screen's stream.
        stx src+1
        asl a
        rol src+1
        adc #lo(pointers)
        sta src
        lda src+1
        adc #hi(pointers)
        sta src+1
        ldy #1
        lda (src),y
        tax
        dey
        lda (src),y
        sta src
        stx src+1
.index
pointers:
#for owner in owners
        .word screen_{{ owner }}
#endfor
#elif index == "pointers"
; Look up the screen's stream.
        tax
        lda pointers_low,x
        sta src
        lda pointers_high,x
        sta src+1
.index
pointers_low:
#for owner in owners
        .byte lo(screen_{{ owner }})
#endfor
pointers_high:
#for owner in owners
        .byte hi(screen_{{ owner }})
#endfor
#else
#for screen, twin in aliases
        cmp #{{ screen }}       ; this screen is the same as an earlier one
        bne not_{{ screen }}
        lda #{{ twin }}
not_{{ screen }}:
#endfor
#if owners|max == 0
        lda #lo(screen_0)
        ldy #hi(screen_0)
#else
; Add up the lengths of the streams before the screen's own{{ ", which are stored halved" if unit == 2 else "" }}.
        tax
        lda #lo(screen_0)
        ldy #hi(screen_0)
        cpx #0
        beq first
skip:
#for step in range(unit)
        clc
#if index == "lengths"
        adc lengths-1,x
#else
        adc #lo({{ lengths[0] }})
#endif
        bcc same_page_{{ step }}
        iny
same_page_{{ step }}:
#endfor
#if index == "stride" and lengths[0] > 255
        pha
        tya
        clc
        adc #hi({{ lengths[0] }})
        tay
        pla
#endif
        dex
        bne skip
first:
#endif
        sta src
        sty src+1
#if index == "lengths"
.index
lengths:
#for row in lengths[:-1]|batch(16)
        .byte {{ row|join(",") }}
#endfor
#endif
#endif
