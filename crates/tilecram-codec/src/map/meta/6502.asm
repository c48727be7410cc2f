; Expands block numbers into {{ block.width }}x{{ block.height }} blocks, a row of cells at a time.
.zp plane, 2                    ; the part of the table that holds this row of every block
.zp from, 2
.zp band, 1                     ; rows left in this band of blocks
.zp column, 1                   ; of blocks
.zp cells, 1                    ; left in this row
#if access == "rows"
        sta cells
        dec band
        bne same_band
        jsr next_row
#else
.zp rows, 1
        lda #lo({{ size.height }})
        sta rows
#if offset[1]
        lda #{{ block.height - offset[1] }}
        sta band
        lda #lo(table+{{ offset[1] * plane }})
        ldx #hi(table+{{ offset[1] * plane }})
        jmp draw
#endif
#endif
new_band:
        lda #{{ block.height }}
        sta band
        lda #lo(table)
        ldx #hi(table)
        jmp draw
same_band:
        lda plane
        clc
        adc #lo({{ plane }})
        tay
        lda plane+1
        adc #hi({{ plane }})
        tax
        tya
draw:   sta plane
        stx plane+1
#if access == "whole"
        lda #lo({{ size.width }})
        sta cells
#endif
        ldy #0
block:  sty column
        lda plane
        ldx plane+1
#for step in range(block.width)
        clc
        adc {{ "row,y" if access == "rows" else "(src),y" }}
        bcc same_page_{{ step }}
        inx
same_page_{{ step }}:
#endfor
        sta from
        stx from+1
        ldx #0
#if offset[0]
        tya
        cmp #1
        ldy #0
        bcs cell
        ldy #{{ offset[0] }}    ; the first block starts part of the way in
#else
        ldy #0
#endif
cell:   lda (from),y
        sta (dest,x)
        inc dest
        bne written
        inc dest+1
written:
        dec cells
        beq drawn
        iny
        cpy #{{ block.width }}
        bne cell
        ldy column
        iny
        bne block
drawn:
#if access == "rows"
        rts
open:   lda #1
        sta band
#else
        dec rows
        beq done
        dec band
        beq band_done
        jmp same_band
band_done:
        lda column              ; on to the next row of numbers
        sec
        adc src
        sta src
        bcc next_band
        inc src+1
next_band:
        jmp new_band
done:
#endif
        rts
.tables
table:
{{ table }}
