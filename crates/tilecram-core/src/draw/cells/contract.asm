#set is_6502 = chip == "nes"
; show draws rows of cells, which are {{ "words" if wide else "bytes" }}, from the top left.
;   cells           {{ "show_cells, in zero page" if is_6502 else "DE" }}
;   columns, rows   {{ "X, Y" if is_6502 else "C, B" }}
; put draws one cell.
;   cell            {{ ("put_cell, in zero page" if is_6502 else "HL") if wide else "A" }}
;   column, row     {{ "X, Y" if is_6502 else "E, D" }}
#if port or chip in ["gb", "gbc"]
; Call show with the display off, and put then or in VBlank, while no interrupt uses the video chip.
#endif
#if is_6502
; Bit 2 of PPUCTRL must be clear, and no DPCM sample playing. Set the scroll again afterwards.
#endif
