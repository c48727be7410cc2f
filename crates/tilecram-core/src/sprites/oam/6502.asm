.export draw
.export hide
.zp draw_x, 2
.zp draw_y, 2
.zp draw_list, 2
.zp draw_count, 1
.zp draw_slot, 1

; The position is kept 128 less, so that an offset with its top bit inverted can be added as if it had no sign.
.scope draw
    stx draw_slot
    asl a
    tay
#if frames > 128
    bcc low
    lda frames+256,y
    ldx frames+257,y
    bcs found
low:
#endif
    lda frames,y
    ldx frames+1,y
found:
    sta draw_list
    stx draw_list+1
#for name, bias in [("draw_x", left), ("draw_y", top)]
    lda {{ name }}
    clc
    adc #{{ bias % 256 }}
    sta {{ name }}
    lda {{ name }}+1
    adc #{{ bias // 256 }}
    sta {{ name }}+1
#endfor
    ldy #0
    lda (draw_list),y
    beq done
    sta draw_count
next:
    lda draw_slot
    cmp #{{ slots }}
    bcs done
    asl a
    asl a
    tax
    ldy #1
    lda (draw_list),y
    eor #$80
    adc draw_y              ; the carry is clear
    sta {{ page * 256 }},x
    lda draw_y+1
    adc #0
    bne skip
    lda {{ page * 256 }},x
    cmp #{{ lines }}
    bcs skip
    ldy #4
    lda (draw_list),y
    eor #$80
    adc draw_x
    sta {{ page * 256 + 3 }},x
    lda draw_x+1
    adc #0
    bne skip
    dey
    lda (draw_list),y
    sta {{ page * 256 + 2 }},x
    dey
    lda (draw_list),y
    sta {{ page * 256 + 1 }},x
    inc draw_slot
    bne step
skip:
    lda #{{ hidden }}
    sta {{ page * 256 }},x
step:
    lda draw_list
    clc
    adc #4
    sta draw_list
    bcc same
    inc draw_list+1
same:
    dec draw_count
    bne next
done:
    lda draw_slot
    rts
.end

.scope hide
    cmp #{{ slots }}
    bcs done
    asl a
    asl a
    tax
    lda #{{ hidden }}
next:
    sta {{ page * 256 }},x
    inx
    inx
    inx
    inx
    bne next
done:
    rts
.end
