; draw takes the same arguments as decode. It decodes the screen, and then shows it.
.export draw
draw:
#if not size
    tay
  #for table in ["heights", "widths"]
    #if wide
    lda #lo({{ table }})
    sta show_cells
    txa
    clc
    adc #hi({{ table }})
    sta show_cells+1
    lda (show_cells),y
    #else
    lda {{ table }},y
    #endif
    pha
  #endfor
    tya
#endif
    ldy dest
    sty show_cells
    ldy dest+1
    sty show_cells+1
    jsr decode
#if size
    ldx #{{ size.width }}
    ldy #{{ size.height }}
#else
    pla
  #if wide_cells
    lsr a
  #endif
    tax
    pla
    tay
#endif
    jmp show
