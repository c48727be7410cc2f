; Unpacks cells of {{ bits }} bit{{ "s" if bits > 1 else "" }}.
#set cells = turns * 2 if nibbles else turns
.zp buffer, 1                   ; the bits still to use, and a 1 after them
#if cells > 256
.zp pages, 1
        lda #hi({{ cells }})
        sta pages
#endif
#if patches
        lda dest+1
        pha
#endif
        ldx #0
#if per_screen
.zp tiles, 2
.zp place, 1
        jsr read                ; the screen starts with its own table
        ldy src
        sty tiles
        ldy src+1
        sty tiles+1
        clc
        adc src
        sta src
        bcc skipped
        inc src+1
skipped:
#endif
        lda #$80
        sta buffer
        ldy #0
cell:   lda #{{ 2 ** (8 - bits) }}      ; this bit falls out when the code is whole
take:   asl buffer
        bne taken
        pha
        jsr read
        rol a
        sta buffer
        pla
taken:  rol a
        bcc take
#if table
        tax
        lda table,x
        ldx #0
#elif per_screen
        sty place
        tay
        lda (tiles),y
        ldy place
#endif
        sta (dest),y
        iny
#if cells > 256
        bne same_page
        inc dest+1
        dec pages
same_page:
#endif
        cpy #lo({{ cells }})
        bne cell
#if cells > 256
        lda pages
        bne cell
#endif
#if patches
        pla
        sta dest+1
        dec dest+1              ; with Y at 255, the pointer is one cell before the first
        ldy #255
patch:  jsr read                ; the distance to the next rare tile, or zero
        cmp #0
        beq done
        clc
        adc dest
        sta dest
        bcc near
        inc dest+1
near:   jsr read
        sta (dest),y
        jmp patch
#else
        rts
#endif
read:   lda (src,x)
        inc src
        bne done
        inc src+1
done:   rts
#if table
.tables
table:
{{ table }}
#endif
