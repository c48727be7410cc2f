#set seeks = skips or rows
; Unpacks stripes from src to the video port. X has what is left of a run, and Y its byte.
.zp kind, 1
#if sequences
.zp counter, 1
    jsr read
    sta counter
#endif
run:
    jsr read
    beq done
    sta kind
    and #63
    tax
fetch:
#if literals
  #if sequences or skips
    bit kind
    bmi place
  #endif
    jsr read
#endif
place:
#if seeks
    lda dest+1
    sta VRAM_ADDRESS
    lda dest
    sta VRAM_ADDRESS
#endif
    bit kind
#if sequences or skips
    bpl write
  #if skips
    bvs next
  #endif
  #if sequences
    ldy counter
    inc counter
  #endif
#endif
write:
    sty VRAM_DATA
next:
#if seeks
    inc dest
    bne moved
    inc dest+1
moved:
#endif
#if rows
    lda dest
    and #{{ rows.pitch - 1 }}
    cmp #{{ (rows.left + rows.width) % rows.pitch }}
    bne within
    lda dest
    adc #{{ rows.pitch - rows.width - 1 }} ; and the carry
    sta dest
    bcc within
    inc dest+1
within:
    bit kind
#endif
    dex
    beq run
    bvc fetch
    bvs place               ; a repeat or a skip, which reads nothing more

read:
    ldy #0
    lda (src),y
    inc src
    bne same_page
    inc src+1
same_page:
    tay
done:
    rts
