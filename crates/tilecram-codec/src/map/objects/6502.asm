; X numbers the row of the table, and A or Y the cell.
.zp step, 1
.zp left, 1
#if stamps
.zp size, 1
#endif
#if cells > 256
.zp pen, 2
#if stamps
.zp page, 1
#endif
#endif
#if background is none
        jsr next_byte
#else
        lda #{{ background }}
#endif
#if cells > 256
        ldx dest+1
        stx pen+1
        ldy #0
        sty pen
        ldx #{{ cells // 256 }}
pages:  sta (dest),y
        iny
        bne pages
        inc dest+1
        dex
        bne pages
#endif
#if cells <= 256 or cells % 256
        ldy #{{ cells % 256 }}
clear:  dey
        sta (dest),y
        bne clear
#endif
object: jsr next_byte
        beq finish
#if cells > 256
        cmp #{{ still + 2 }}
        bcs place
        sbc #{{ still - 1 }}
        clc
        adc pen+1
        sta pen+1
        jmp object
#else
        sec
#endif
place:  ldx #255
find:   inx
        sbc codes,x
        bcs find                ; leaves minus the size
        sta {{ "size" if stamps else "left" }}
        lda steps,x
        sta step
        jsr next_byte
#if cells > 256
        adc pen
        sta pen
        bcc placed
        inc pen+1
placed: ldy pen+1
#endif
stroke:
#if cells > 256
        sty dest+1
#if stamps
        sty page
#endif
#endif
#if stamps
        pha
        ldy size
        sty left
#endif
paint:  tay
        lda tiles,x
        sta (dest),y
        tya
        clc
        adc step
#if cells > 256
        bcc stepped
        inc dest+1
stepped:
#endif
        inc left
        bne paint
#if stamps
        pla
        inx
        ldy codes,x
        bne object
        clc
        adc steps,x
#if cells > 256
        ldy page
#endif
        bcc stroke
#if cells > 256
        iny
        bcs stroke
#endif
#else
        beq object
#endif

next_byte:
        ldy #0
        lda (src),y
        inc src
        bne fetched
        inc src+1
fetched:
        tay
finish: rts

.tables
#for name in ["codes", "steps", "tiles"]
#set column = loop.index0
{{ name }}:
#for line in rows|batch(16)
        .byte {{ line|map(attribute=column)|join(",") }}
#endfor
#if stamps and loop.first
        .byte 1                 ; ends the last shape
#endif
#endfor
