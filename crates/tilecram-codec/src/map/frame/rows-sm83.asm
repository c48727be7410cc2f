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
        ld a,[{{ name }}]
        ld c,a
        ld b,0
#else
        ld bc,{{ fixed }}
#endif
#endmacro
.code
#if access == "whole"
.export decode
decode:
#else
.export open
.export next
open:
#endif
{{ lookup }}
.code
#if access == "whole"
#if header.height
        ld a,[hl+]              ; the stream starts with the screen's size
#else
        ld a,lo({{ size.height }})
#endif
        push af
        push de
#endif
#if header.width
        ld a,[hl+]
        ld [width],a
#endif
#if header.coded_width
        ld a,[hl+]
        ld [coded_width],a
#endif
#if window
        call {{ coder }}_open
#endif
#for transform in transforms
        call {{ transform.name }}_open
#endfor
        call keep_stream
#if above
        ld hl,above
        ld a,{{ window.fill }}
        ld [hl+],a
        ld d,h
        ld e,l
        dec hl
        ld bc,{{ above + coded.width - 1 }}
        call move
#endif
#if access == "whole"
        pop de
        pop af
each_row:
        push af
        push de
        call next
        pop hl
{{ load_length("width", size.width) }}
        add hl,bc
        ld d,h
        ld e,l
        pop af
        dec a
        jr nz,each_row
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
#endif
#if above or (buffered and not transforms)
move:   ld a,[hl+]
        ld [de],a
        inc de
        dec bc
        ld a,b
        or c
        jr nz,move
        ret
#endif
#if buffered
next_row:
#endif
#if above
        ld hl,above+{{ coded.width }}   ; move the window up a row, which leaves DE at the new one
        ld de,above
        ld bc,{{ above }}
        call move
#elif buffered
        ld de,row
#endif
        ld hl,stream
        ld a,[hl+]
        ld h,[hl]
        ld l,a
{{ load_length("coded_width" if transforms else "width", coded.width) }}
        call code_row
keep_stream:
        ld a,l
        ld [stream],a
        ld a,h
        ld [stream+1],a
        ret
code_row:
