.zp entities_cursor, 2
.ram entities_end, {{ 2 if long else 1 }}
.zp entities_bits, 1
.zp entities_mask, 1
#if by_type
.zp entities_row, 2
#endif

.code
.export entities_open
.scope entities_open
#if wide
        stx entities_mask
#endif
        tax
        lda #lo(entity_lists)
        ldy #hi(entity_lists)
skip:   sta entities_cursor     ; each list starts with its length
        sty entities_cursor+1
#if long
        jsr fetch
        pha
        jsr fetch
        tay
        pla
        clc
        adc entities_cursor
        sta entities_end
        tya
        adc entities_cursor+1
        sta entities_end+1
        tay
        lda entities_end
#else
        jsr fetch
        ldy entities_cursor+1
        clc
        adc entities_cursor
        sta entities_end
        bcc same
        iny
same:
#endif
        dex
        cpx #$FF
        bne skip
#if wide
        dec entities_mask
        bpl skip
#endif
        rts

; Reads a byte of the lists, and keeps X and the carry.
fetch:  ldy #0
        lda (entities_cursor),y
        inc entities_cursor
        bne fetched
        inc entities_cursor+1
fetched:
        rts
.end

.export entities_next
.scope entities_next
        lda entities_cursor
        eor entities_end
#if long
        bne some
        lda entities_cursor+1
        eor entities_end+1
#endif
        beq done
some:   lda #$80                ; bits from the record, and then a marker
        sta entities_bits
        ldy #0
#if by_type
        lda entity_masks
        jsr field
        tax
        lda #lo(entity_masks)
        sta entities_row
        lda #hi(entity_masks)
        sta entities_row+1
row:    txa                     ; each type has a row of masks
        beq fields
        dex
        lda entities_row
        clc
        adc #ENTITY_SIZE-1
        sta entities_row
        bcc row
        inc entities_row+1
        bcs row
fields: lda (entities_row),y
#else
fields: lda entity_masks,y
#endif
        jsr field
        cpy #ENTITY_SIZE
        bne fields
        lda #1
done:   rts

; Writes byte Y, taking a bit from the record for each bit of the mask in A.
field:  sta entities_mask
        lda #1                  ; falls out after eight shifts
more:   asl entities_mask
        bcc shift
        asl entities_bits
        bne shift
        tax
        sty entities_bits
        jsr entities_open_fetch
        ldy entities_bits
        rol a                   ; the old marker is in the carry
        sta entities_bits
        txa
shift:  rol a
        bcc more
#if bases
        clc
        adc entity_bases,y
#endif
        sta (dest),y
        iny
        rts
.end
