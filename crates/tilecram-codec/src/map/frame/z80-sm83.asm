.code
.export decode
decode:
{{ lookup }}
.code
#for transform in transforms
#if coder or not loop.last
; Unpack into the end of the destination, then expand that over the whole of it.
        push de
#if transform.gap
#if cpu == "z80"
        ex de,hl
        ld bc,{{ transform.gap }}
        add hl,bc
        ex de,hl
#else
        ld a,e
        add a,lo({{ transform.gap }})
        ld e,a
        ld a,d
        adc a,hi({{ transform.gap }})
        ld d,a
#endif
#endif
        push de
        call unpack{{ loop.index }}
        pop hl
        pop de
{{ transform.text }}
.code
unpack{{ loop.index }}:
#else
{{ transform.text }}
#endif
#endfor
#if header.cells
        ld c,[hl]               ; the stream starts with its number of cells
        inc hl
        ld b,[hl]
        inc hl
#elif takes_length
        ld bc,{{ coded.width * coded.height }}
#endif
