#set wide = screens > 256
#if cpu == "6502"
#set number = "A (low) and X (high)" if wide else "A"
#set destination = "the first two bytes of the zero-page block"
#elif cpu == "sm83"
#set number = "DE" if wide else "A"
#set destination = "BC" if wide and access == "whole" else "DE"
#else
#set number = "HL" if wide else "A"
#set destination = "DE"
#endif
; {{ screens }} screen{{ "s" if screens > 1 else "" }} of {{ "up to " if sizes_vary else "" }}{{ shown.width }}x{{ shown.height }} cells, packed by tilecram as {{ pipeline }}.
; The decoder is under the 0BSD licence, so a game owes it no credit.
;
#if access == "whole"
; decode writes one screen's cells, in rows.
;   screen number   {{ number }}
;   destination     {{ destination }}, at any alignment
; Screens decode in any order, and there is nothing to set up.
#else
; open chooses a screen, at any time.
;   screen number   {{ number }}
; next writes its next {{ access[:-1] }}, starting from the {{ "top" if access == "rows" else "left" }}.
;   destination     {{ destination }}, at any alignment
; The decoder's RAM must be left alone from one call to the next.
#endif
; It writes only the destination, its own RAM and the stack, and runs from ROM with interrupts on.
#if cpu == "z80"
; It changes AF, BC, DE and HL, and no other register.
#elif cpu == "sm83"
; It changes AF, BC, DE and HL.
#else
; It changes A, X, Y and its zero page, the destination pointer included.
#endif
