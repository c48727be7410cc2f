#set buffered = window or transforms
#set above = window.rows * coded.width if window else 0
#if header.width
.ram width, 1
#endif
#if header.coded_width
.ram coded_width, 1
#endif
#if above
.ram above, {{ above }}         ; the rows that the coder looks back at
#endif
#if buffered
.ram row, {{ coded.width }}
#endif
#set width = "width" if header.width else "#" ~ size.width
#set coded_width = "coded_width" if header.coded_width else width if not transforms else "#" ~ coded.width
#set header_bytes = [header.height, header.width, header.coded_width]|select|list|length
.code
#if access == "whole"
.export decode
decode:
#else
.export open
.export next
open:
#endif
{{ lookup }}
.code
#if header_bytes
        ldy #0                  ; the stream starts with the screen's size
#for name, present in [("rows_left", header.height), ("width", header.width), ("coded_width", header.coded_width)] if present
#if not loop.first
        iny
#endif
        lda (src),y
        sta {{ name }}
#endfor
        tya
        sec
        adc src
        sta src
        bcc sized
        inc src+1
sized:
#endif
#if window
        jsr {{ coder }}_open
#endif
#for transform in transforms
        jsr {{ transform.name }}_open
#endfor
#if above
        lda #{{ window.fill }}
        ldx #{{ coded.width }}
clear:
#for line in range(window.rows + 1)
        sta above+{{ line * coded.width }}-1,x
#endfor
        dex
        bne clear
#endif
#if access == "whole"
.ram rows_left, 1
#if not header.height
        lda #lo({{ size.height }})
        sta rows_left
#endif
each_row:
        lda dest+1
        pha
        lda dest
        pha
        jsr next
        pla
        clc
        adc {{ width }}
        sta dest
        pla
        adc #0
        sta dest+1
        dec rows_left
        bne each_row
#endif
        rts

next:
#if transforms
        lda {{ width }}
        sta length
{{ transforms[0].text }}
.code
#elif buffered
        jsr next_row
        ldy {{ width }}
hand_over:
        lda row-1,y
        dey
        sta (dest),y
        bne hand_over
        rts
#endif
#if buffered
next_row:
#if above
        ldx #{{ coded.width }}  ; move the window up a row
move:
#for line in range(window.rows)
        lda above+{{ (line + 1) * coded.width }}-1,x
        sta above+{{ line * coded.width }}-1,x
#endfor
        dex
        bne move
#endif
        lda dest+1
        pha
        lda dest
        pha
        lda #lo(row)
        sta dest
        lda #hi(row)
        sta dest+1
        jsr code_row
        pla
        sta dest
        pla
        sta dest+1
        rts
code_row:
#endif
        lda {{ coded_width }}
        sta length
        lda #0
        sta length+1
