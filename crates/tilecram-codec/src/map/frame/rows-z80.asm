#set buffered = window or transforms
#set above = window.rows * coded.width if window else 0
.ram stream, 2
#if header.width
.ram width, 1
#endif
#if header.coded_width
.ram coded_width, 1
#endif
#if above
.ram above, {{ above }}         ; the rows that the coder looks back at
#endif
#if buffered
.ram row, {{ coded.width }}
#endif
#macro load_length(name, fixed)
#if header.width
        ld bc,({{ name }})
        ld b,0
#else
        ld bc,{{ fixed }}
#endif
#endmacro
.code
#if access == "whole"
.export decode
decode: push de
#else
.export open
.export next
open:
#endif
{{ lookup }}
.code
#if header.height
        ld a,(hl)               ; the stream starts with the screen's size
        inc hl
        push af
#endif
#if header.width
        ld de,width
        ldi
#endif
#if header.coded_width
        ldi
#endif
#if window
        call {{ coder }}_open
#endif
#for transform in transforms
        call {{ transform.name }}_open
#endfor
        ld (stream),hl
#if above
        ld hl,above
        ld de,above+1
        ld bc,{{ above + coded.width - 1 }}
        ld (hl),{{ window.fill }}
        ldir
#endif
#if access == "whole"
#if header.height
        pop bc
#else
        ld b,lo({{ size.height }})
#endif
        pop de
each_row:
        push bc
        push de
        call next
        pop hl
{{ load_length("width", size.width) }}
        add hl,bc
        ex de,hl
        pop bc
        djnz each_row
#endif
        ret

next:
#if transforms
{{ load_length("width", size.width) }}
{{ transforms[0].text }}
.code
#elif buffered
        push de
        call next_row
        pop de
        ld hl,row
{{ load_length("width", size.width) }}
        ldir
        ret
#endif
#if buffered
next_row:
#endif
#if above
        ld hl,above+{{ coded.width }}   ; move the window up a row, which leaves DE at the new one
        ld de,above
        ld bc,{{ above }}
        ldir
#elif buffered
        ld de,row
#endif
        ld hl,(stream)
{{ load_length("coded_width" if transforms else "width", coded.width) }}
        call code_row
        ld (stream),hl
        ret
code_row:
