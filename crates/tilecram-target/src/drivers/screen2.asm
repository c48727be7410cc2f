
; Screen 2: patterns at 0, names at $1800, colours at $2000, sprites at $1B00 and their patterns at $3800.
DISPLAY_OFF = {{ "$82" if tall else "$80" }}
registers:
        .byte $02,DISPLAY_OFF,$06,$FF,$03,$36,$07,{{ backdrop }}
registers_end:

