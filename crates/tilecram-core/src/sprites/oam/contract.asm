
; draw adds a frame's sprites to the copy of OAM, and leaves out those that are off the screen or have no slot.
#if cpu == "6502"
;   frame           A
;   x, y            the signed words draw_x and draw_y, which it changes
;   first slot      X
#else
;   frame           A
;   x, y            DE and HL, signed
;   first slot      C
#endif
;   result          the next free slot, in A
; hide turns off the slot in A and all after it.
; They run from ROM, and change {{ "A, X and Y" if cpu == "6502" else "AF, BC, DE and HL" }}. They are under the 0BSD licence.
