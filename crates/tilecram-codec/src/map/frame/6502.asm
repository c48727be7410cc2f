.code
.export decode
decode:
{{ lookup }}
.code
#for transform in transforms
#if coder or not loop.last
; Unpack into the end of the destination, then expand that over the whole of it.
        lda dest
        pha
        clc
        adc #lo({{ transform.gap }})
        sta dest
        pha
        lda dest+1
        pha
        adc #hi({{ transform.gap }})
        sta dest+1
        pha
        jsr unpack{{ loop.index }}
        pla
        sta src+1
        pla
        sta dest+1
        pla
        sta src
        pla
        sta dest
{{ transform.text }}
.code
unpack{{ loop.index }}:
#else
{{ transform.text }}
#endif
#endfor
#if header.cells
        ldy #0                  ; the stream starts with its number of cells
        lda (src),y
        sta length
        iny
        lda (src),y
        sta length+1
        tya
        sec
        adc src
        sta src
        bcc counted
        inc src+1
counted:
#elif takes_length
        lda #lo({{ coded.width * coded.height }})
        sta length
        lda #hi({{ coded.width * coded.height }})
        sta length+1
#endif
