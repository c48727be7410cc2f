; The current load, which copies some bytes to video memory some number of times. A length of 0 ends a list.
LOAD_BYTES = 11
.ram length, 2
.ram address, 2
.ram source, 2
.ram address_step, 2
.ram source_step, 2
.ram times, 1                   ; 0 stands for 256

; Each entry of `keys` is a row of the keyboard or pad, a mask, and one of these.
LEFT = 0
RIGHT = 2
UP = 4
DOWN = 6
NEXT = 8
KEYS = (keys_end - keys) / 3
