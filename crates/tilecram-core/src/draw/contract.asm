; Packed by tilecram. The routine at the start {{ does }} in video memory.
; It is under the 0BSD licence, so a game owes it no credit.
;
; It takes no arguments, runs from ROM, and changes {{ "A, X, Y and its zero page" if chip == "nes" else "AF, BC, DE and HL" }}.
#if chip not in ["spectrum", "cpc"]
; Call it with the display off, and while no interrupt uses the video chip.
#endif
#if chip == "nes"
; Bit 2 of PPUCTRL must be clear, and no DPCM sample playing. Set the scroll again afterwards.
#endif
