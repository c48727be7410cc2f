; draw takes the same arguments as decode. It decodes the screen, and then shows it.
#set number = ("de" if cpu == "sm83" else "hl") if wide else "af"
.export draw
draw:
    push {{ "bc" if number == "de" else "de" }}
#if size
    call decode
    ld bc,256*{{ size.height }}+{{ size.width }}
#else
    push {{ number }}
    call decode
    pop hl
  #if not wide
    ld l,h
    ld h,0
  #endif
    ld de,widths
    add hl,de
    ld c,[hl]
  #if wide_cells
    srl c
  #endif
    ld de,heights-widths
    add hl,de
    ld b,[hl]
#endif
    pop de
    jp show
