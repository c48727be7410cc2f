
; Mode 4: tiles at 0, names at $3800, and no scrolling.
DISPLAY_OFF = {{ "$82" if tall else "$80" }}
registers:
        .byte $06,DISPLAY_OFF,$FF,$FF,$FF,$FF,$FB,$00,$00,$00,$FF
registers_end:

