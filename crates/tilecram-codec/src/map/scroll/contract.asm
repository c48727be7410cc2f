#set is_6502 = cpu == "6502"
#set destination = "the first two bytes of the zero-page block" if is_6502 else "DE"
; {{ levels }} level{{ "s" if levels > 1 else "" }} under a view of {{ view[0] }}x{{ view[1] }} cells, packed by tilecram as {{ pipeline }}.
; The decoder is under the 0BSD licence, so a game owes it no credit.
;
; open chooses a level, at any time. The words level_width and level_height then give its size.
;   level number    A
; move puts the view's top-left cell at the words x and y. The view must lie inside the level.
;   Call it after open, and after changing them. A step of one cell each way is quick, and a jump may not be.
; row and column write one strip of the view.
;   its number      A
;   destination     {{ destination }}, at any alignment
; cell gives one cell of the view in A.
;   column, row     {{ "X, Y" if is_6502 else "E, D" }}
#if changes
; change replaces one cell of the view, until the next open. It gives 1 in A, or 0 if {{ changes }} other cells are changed already.
;   cell            A
;   column, row     {{ "X, Y" if is_6502 else "E, D" }}
#endif
; The decoder's RAM must be left alone from one call to the next.
; It writes only the destination, its own RAM and the stack, and runs from ROM with interrupts on.
#if cpu == "z80"
; It changes AF, BC, DE and HL, and no other register.
#elif cpu == "sm83"
; It changes AF, BC, DE and HL.
#else
; It changes A, X, Y and its zero page, the destination pointer included.
#endif
