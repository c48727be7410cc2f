; For each cell, the rules below test the cells so far and guess its tile. The stream says which guess is right.
; A rule is an operand and an operation:
;   %00ssssso  unless the held value equals the operand, skip s rules (at first, the cell to the left is held)
;   %01sssss1  unless the held value is at least the operand, skip s rules
;   %01000000  hold the operand
;   %1qqqqqqo  guess the operand, unless it was just rejected; it is right if the state is at most the operation
;   %11111111  give up, and read the tile as plain bits
; The operand is a constant if o is 1. Otherwise it says which earlier cell or special predictor to use.
