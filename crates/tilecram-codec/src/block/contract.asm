; {{ length }} bytes, packed by tilecram as {{ pipeline }}.
; The decoder is under the 0BSD licence, so a game owes it no credit.
;
; {{ label }} writes them all, and there is nothing to set up.
;   destination     {{ "the first two bytes of the zero-page block" if cpu == "6502" else "DE" }}, {{ "a multiple of " ~ alignment if alignment > 1 else "at any alignment" }}
#if dictionary
; The dictionary's {{ dictionary }} bytes must lie just before the destination.
#endif
#if requirements
{{ requirements }}; It writes only the destination, its own RAM and the stack, and runs from ROM.
#else
; It writes only the destination, its own RAM and the stack, and runs from ROM with interrupts on.
#endif
#if cpu == "6502"
; It changes A, X, Y and its zero page, the destination pointer included.
#else
; It changes AF, BC, DE and HL, and no other register.
#endif
