; Each entry of `keys` is a row of the keyboard or pad, a mask, and one of these.
.export LEFT, RIGHT, UP, DOWN, NEXT
LEFT = 0
RIGHT = 2
UP = 4
DOWN = 6
NEXT = 8                        ; Space, or the first button
KEYS = (keys_end - keys) / 3
REPEAT_SCANS = 24               ; about ten frames
