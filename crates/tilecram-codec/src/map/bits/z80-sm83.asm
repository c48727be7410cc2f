; Unpacks cells of {{ bits }} bit{{ "s" if bits > 1 else "" }}.
#macro put()
#if table or per_screen
        push hl                 ; look the code up
#if cpu == "z80"
        ld hl,{{ "table" if table else "[tiles]" }}
        add a,l
        ld l,a
        adc a,h
#elif table
        add a,lo(table)
        ld l,a
        adc a,hi(table)
#else
        ld hl,tiles
        add a,[hl]
        inc hl
        ld h,[hl]
        ld l,a
        adc a,h
#endif
        sub l
        ld h,a
        ld a,[hl]
        pop hl
#endif
        ld [de],a
        inc de
#endmacro
#if patches
        push de
#endif
#if per_screen
.ram tiles, 2
        ld c,[hl]               ; the screen starts with its own table
        inc hl
#if cpu == "z80"
        ld [tiles],hl
#else
        ld a,l
        ld [tiles],a
        ld a,h
        ld [tiles+1],a
#endif
        ld b,0
        add hl,bc
#endif
#if nibbles
        ld b,lo({{ turns }})
#else
        ld bc,lo({{ turns }})*256+$80   ; C holds the bits still to use, and a 1 after them
#endif
#if turns > 256
        ld a,hi({{ turns }}+255)
page:   push af
#endif
#if nibbles
cell:   ld a,[hl]
        swap a
        and $0F
{{ put() }}
        ld a,[hl+]
        and $0F
#else
cell:   ld a,{{ 2 ** (8 - bits) }}      ; this bit falls out when the code is whole
take:   sla c
        jr nz,taken
        ld c,[hl]
        inc hl
        rl c
taken:  rla
        jr nc,take
#endif
{{ put() }}
        djnz cell
#if turns > 256
        pop af
        dec a
        jr nz,page
#endif
#if patches
        pop de
        dec de
patch:  ld a,[{{ "hl" if cpu == "z80" else "hl+" }}]   ; the distance to the next rare tile, or zero
        or a
        ret z
#if cpu == "z80"
        inc hl
#endif
        add a,e
        ld e,a
        adc a,d
        sub e
        ld d,a
        ld a,[hl+]
        ld [de],a
        jr patch
#else
        ret
#endif
#if table
.tables
table:
{{ table }}
#endif
