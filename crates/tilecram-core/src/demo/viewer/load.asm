; The current load, which copies some bytes to video memory some number of times. A length of 0 ends a list.
LOAD_BYTES = 11
.ram length, 2
.ram address, 2
.ram source, 2
.ram address_step, 2
.ram source_step, 2
.ram times, 1                   ; 0 stands for 256

