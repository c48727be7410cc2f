{# Leaves A below `count`. #}
{% macro modulo(label, count) %}
#if count in [1, 2, 4, 8, 16, 32]
        and {{ count - 1 }}
#else
{{ label }}:
        sub {{ count }}
        jr nc,{{ label }}
        add a,{{ count }}
#endif
{%- endmacro %}
{% macro follow(axis, name) %}
; Moves on each {{ "column" if axis else "row" }} of slots that the view's {{ name }} calls for. B is which, and C its lag.
.scope follow_{{ name }}
        ld hl,view_{{ name }}
        ld a,[hl+]
        ld d,[hl]
#if overhang[axis]
        add a,{{ overhang[axis] }}
        jr nc,carried
        inc d
carried:
#endif
        ld e,a
#for _ in range(shift[axis])
        srl d
        rra
#endfor
        ld d,a                  ; the view's first chunk
        ld a,e
        and {{ 2 ** shift[axis] - 1 }}
        ld e,a                  ; and how far into that it starts
        ld a,[chunks_{{ name }}]
        sub {{ cache.count[axis] }}
        jr nc,long
        xor a
long:   cp d
        jr nc,inside
        ld d,a                  ; the cache stops at the level's edge
        ld e,255
inside: ld hl,firsts_{{ name }}
        ld bc,0
line:   ld a,e
        cp c
        ld a,d
        sbc a,0
        adc a,0                 ; and at its start
        cp [hl]
        call nz,moved
        inc hl
        inc c
#if cache.lags[axis] < cache.count[1 - axis]
        ld a,c
        sub {{ cache.lags[axis] }}
        jr nz,lagged
        ld c,a
lagged:
#endif
        inc b
        ld a,b
        cp {{ cache.count[1 - axis] }}
        jr nz,line
        ret

; The chunk that comes in takes the slot of the one that goes out.
moved:  push bc
        push de
        push hl
        call replaced
        jr c,done
        {{- modulo("wrap", cache.count[axis]) }}
#if axis
        ld c,b
        ld b,a
#else
        ld c,a
#endif
        call fill
done:   pop hl
        pop de
        pop bc
        ret
.end
{%- endmacro %}
{# The chunk that belongs in a slot is the first, from the line's first on, that has that slot. #}
{% macro wanted(axis, name, own, line) %}
        ld hl,firsts_{{ name }}
        ld e,{{ line }}
        add hl,de
        ld a,{{ own }}
        sub {{ cache.count[axis] }}
later_{{ name }}:
        add a,{{ cache.count[axis] }}
        cp [hl]
        jr c,later_{{ name }}
        ld [chunk_{{ name }}],a
        ld hl,chunks_{{ name }}
        cp [hl]
        ret nc
{%- endmacro %}
.ram chunk_x, 1
.ram chunk_y, 1
.ram is_stale, 1                ; no slot can be trusted
.ram firsts_x, {{ cache.count[1] }}     ; the first chunk in each row of slots
.ram firsts_y, {{ cache.count[0] }}     ; and in each column
.ram slots, {{ cache.count[0] * cache.count[1] * 2 ** cache.size }}

.scope move
        call follow_x
        call follow_y
        ld hl,is_stale
        srl [hl]
        ret nc
        ld b,{{ cache.count[1] }}
rows:   dec b
        ld c,{{ cache.count[0] }}
each:   dec c
        push bc
        call fill
        pop bc
        ld a,c
        or a
        jr nz,each
        or b
        jr nz,rows
        ret
.end
{{ follow(0, "x") }}
{{ follow(1, "y") }}

; Stores a line's new first chunk, and gives the lesser of that and the old one. Sets carry if every slot must be filled.
.scope replaced
        ld c,[hl]
        ld [hl],a
        ld hl,is_stale
        sub c
        dec a
        jr z,stepped
        dec c
        add a,2
        jr z,stepped
        ld [hl],1
stepped:
        ld a,[hl]
        rra
        ld a,c
        ret
.end

; Unpacks the chunk that belongs in the slot in column C and row B, unless it is beyond the level.
.scope fill
        ld d,0
        {{- wanted(0, "x", "c", "b") }}
        {{- wanted(1, "y", "b", "c") }}
        call slot_address
        push hl
        ld hl,origin
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        ld a,[chunk_x]
        ld e,a
        add hl,de
        ld a,[chunks_x]
        ld e,a
        ld a,[chunk_y]
        jr multiply
one:    add hl,de
zero:   sla e
        rl d
multiply:
        srl a
        jr c,one
        jr nz,zero
#if chunks <= 256
        ld a,l
        pop de
#elif cpu == "z80"
        pop de
#else
        ld d,h
        ld e,l
        pop bc
#endif
        jp unpack_decode
.end

; Points HL at the slot of the chunk at chunk_x and chunk_y.
.scope slot
        push bc
        ld a,[chunk_x]
        {{- modulo("wrap_x", cache.count[0]) }}
        ld c,a
        ld a,[chunk_y]
        {{- modulo("wrap_y", cache.count[1]) }}
        ld b,a
        call address
        pop bc
        ret

; Or at the one in column C and row B.
address:
        ld hl,slot_rows
        ld a,c
        ld c,b
        ld b,0
        add hl,bc
        add a,[hl]
#if cache.size > 4
        ld h,a
        xor a
  #for _ in range(8 - cache.size)
        srl h
        rra
  #endfor
        ld l,a
#else
        ld l,a
        ld h,b
  #for _ in range(cache.size)
        add hl,hl
  #endfor
#endif
        ld bc,slots
        add hl,bc
        ret
.end
.tables
slot_rows:
#for row in range(cache.count[1])
        .byte {{ row * cache.count[0] }}
#endfor
