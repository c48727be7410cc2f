; {{ screens }} screen{{ "s" if screens > 1 else "" }} of {{ size.width }}x{{ size.height }} cells, packed by tilecram as {{ pipeline }}.
; The decoder is under the 0BSD licence, so a game owes it no credit.
;
; decode writes one screen's cells to a name table{{ ", each with a high byte of 0" if chip == "sms" else "" }}.
#if chip == "nes"
;   screen number   {{ "A (low) and X (high)" if screens > 256 else "A" }}
;   top-left cell   the first two bytes of the zero-page block
; It runs from ROM, and changes A, X, Y and its zero page.
#else
;   screen number   {{ "HL" if screens > 256 else "A" }}
;   top-left cell   DE
; It runs from ROM, and changes AF, BC, DE and HL.
#endif
{{ requirements }}
