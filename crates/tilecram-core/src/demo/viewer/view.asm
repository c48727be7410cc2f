; The current view.
VIEW_BYTES = {{ 16 if drawing else 12 }}
.ram links, 10                  ; the view that each action leads to, or 0
.ram loads, 2
#if drawing
.ram screen, 2
.ram window, 2

; The part of the screen that it shows.
WINDOW_BYTES = 15
.ram skipped, 2                 ; strips before it
.ram strip, 2                   ; cells in a strip
.ram first, 2                   ; the address of its top-left cell
.ram step, 2                    ; from a cell to the one on its right
.ram stride, 2                  ; and to the one below
.ram kinds, 2                   ; a table of what to pass to put for each cell
.ram kept, 1                    ; strips in it
.ram columns, 1
.ram rows, 1

.ram buffer, {{ drawing.buffer }}
#endif
