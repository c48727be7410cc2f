{# No branch depends on an address, so a call takes the same time wherever the tables lie. #}
{% macro rotate(left) %}
#set left = left % 8
#if cpu == "sm83" and left in [3, 4, 5]
        swap a
  #set left = (left + 4) % 8
#endif
#for _ in range(left if left <= 4 else 8 - left)
        {{ "rlca" if left <= 4 else "rrca" }}
#endfor
{%- endmacro %}
{% macro add_a() %}
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
{%- endmacro %}
{% macro step(bytes) %}
#if bytes <= 4
  #for _ in range(bytes)
        inc hl
  #endfor
#elif bytes < 256
        ld a,{{ bytes }}
        {{- add_a() }}
#else
        push de
        ld de,{{ bytes }}
        add hl,de
        pop de
#endif
{%- endmacro %}
{% macro load(pair, name) %}
#if cpu == "z80"
        ld {{ pair }},({{ name }})
#else
        ld a,[{{ name }}]
        ld {{ pair[1] }},a
        ld a,[{{ name }}+1]
        ld {{ pair[0] }},a
#endif
{%- endmacro %}
{# Puts in A the offset of the element, in its block, that holds the cell. #}
{% macro offset(along, across, name) %}
#if across.mask
        ld a,[{{ name }}]
  #if along.mask
        {{- rotate(8 + across.rotation - along.rotation) }}
        xor c
        and {{ 255 - along.field }}
        xor c
        {{- rotate(along.rotation) }}
  #else
        {{- rotate(across.rotation) }}
  #endif
#else
        ld a,c
        {{- rotate(along.rotation) }}
#endif
        and {{ along.mask + across.mask }}
{%- endmacro %}
{# From HL at an element of one table to HL at an element of the next. #}
{% macro descend(above, table, axis) %}
#set place = offset(table.axes[axis], table.axes[1 - axis], "at_x" if axis else "at_y")
#set base = "0" if table.is_split else "table_" ~ table.number
#if above.bits == 16
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        {{- place }}
        {{- add_a() }}
#elif above.bits == 8 and table.is_short and table.scale <= 2
        {{- place }}
  #for _ in range(2 ** table.scale)
        add a,[hl]
  #endfor
        ld hl,{{ base }}
        {{- add_a() }}
#else
  #if above.is_split
        call fetch_{{ above.number }}
  #else
        ld l,[hl]
        ld h,0
  #endif
  #for _ in range(table.scale)
        add hl,hl
  #endfor
        {{- place }}
        {{- add_a() }}
  #if not table.is_split
        ld a,lo({{ base }})
        add a,l
        ld l,a
        ld a,hi({{ base }})
        adc a,h
        ld h,a
  #endif
#endif
{%- endmacro %}
{# One loop inside another, for each table whose blocks have a length along the strip. #}
{% macro strip(axis) %}
#set name = "at_y" if axis else "at_x"
#set loops = namespace(depth=0)
        call locate
        ld a,[{{ name }}]
        ld c,a
#if cache
chunk:  call slot
        {{- offset(tables[0].axes[axis], tables[0].axes[1 - axis], "at_x" if axis else "at_y") }}
        {{- add_a() }}
#endif
#for table in tables
#set repeats = not table.axes or table.axes[axis].mask
element_{{ table.number }}:
  #if not loop.last
    #if repeats
      #set loops.depth = loops.depth + 1
        push hl
    #endif
        {{- descend(table, tables[loop.index], axis) }}
  #endif
#endfor
        ld a,[hl]
        ld [de],a
        inc de
        dec b
        jr z,done
        inc c
#for table in tables|reverse
  #if not table.axes or table.axes[axis].mask
    #if not loop.first
        pop hl
    #endif
    #if table.axes
        {{- step(table.axes[axis].step) }}
        ld a,c
        and {{ table.axes[axis].within }}
        {{ "jr" if loop.index <= 2 else "jp" }} nz,element_{{ table.number }}
    #else
      #if not axis
        {{- step(2 if table.bits == 16 else 1) }}
      #elif pitch
        {{- step(pitch) }}
      #else
        ld a,[pitch]
        add a,l
        ld l,a
        ld a,[pitch+1]
        adc a,h
        ld h,a
      #endif
        jp element_{{ table.number }}
    #endif
  #endif
#endfor
#if cache
        ld hl,chunk_{{ "y" if axis else "x" }}
        inc [hl]
        jp chunk
#endif
done:
#for _ in range(loops.depth)
        pop hl
#endfor
        ret
{%- endmacro %}
{# Stores a coordinate's low byte, and leaves it shifted in A, or in H and A if that is not enough. #}
{% macro coordinate(axis, name, register) %}
        ld hl,view_{{ name }}
        ld a,{{ register }}
#if overhang[axis]
        add a,{{ overhang[axis] }}
#endif
        add a,[hl]
        ld [at_{{ name }}],a
#if is_far[axis]
        inc hl
        ld h,[hl]
        jr nc,carried_{{ name }}
        inc h
carried_{{ name }}:
  #for _ in range(shift[axis])
        srl h
        rra
  #endfor
#elif shift[axis]
        {{- rotate(8 - shift[axis]) }}
        and {{ 255 // 2 ** shift[axis] }}
#endif
{%- endmacro %}
#set stored = "stored_" if changes else ""
.ram at_x, 1                    ; the low bytes of the first cell's coordinates
.ram at_y, 1
open:
#if header.varying
        ld hl,headers-{{ header.bytes }}
        ld bc,{{ header.bytes }}
skip:   add hl,bc
        sub 1
        jr nc,skip
        ld de,{{ header.varying[0].name }}
  #if cpu == "z80"
        ldir
  #else
copy:   ld a,[hl+]
        ld [de],a
        inc de
        dec c
        jr nz,copy
  #endif
#endif
#if changes
        xor a
        ld [change_count],a
#endif
#if cache
        ld a,1
        ld [is_stale],a
#else
move:
#endif
        ret

{{ stored }}cell:
        ld b,d
        ld c,e
        ld de,at_x              ; it has been read by the time that the cell is written
        ld a,1
        jr {{ stored }}row_cells

; In the loops, B counts the cells, and C is the low byte of the coordinate that changes.
.scope {{ stored }}row
        ld b,a
        ld c,0
        ld a,WIDTH
cells:
        {{- strip(0) }}
.end

.scope {{ stored }}column
        ld c,a
        ld b,0
        ld a,HEIGHT
        {{- strip(1) }}
.end

#if cache
; Finds the chunk that holds column C and row B of the view, and moves A to B.
.scope locate
        push af
        {{- coordinate(0, "x", "c") }}
        ld [chunk_x],a
        {{- coordinate(1, "y", "b") }}
        ld [chunk_y],a
        pop bc
        ret
.end
#else
; Points HL at the element of the top grid that holds column C and row B of the view, and moves A to B.
.scope locate
        push af
        push de
        {{- coordinate(0, "x", "c") }}
        ld e,a
        ld d,{{ "h" if is_still_far[0] else "0" }}
        {{- coordinate(1, "y", "b") }}
        ld c,a
  #if is_still_far[1]
        ld b,h
  #endif
        {{- load("hl", "origin") }}
  #for _ in range(2 if tables[0].bits == 16 else 1)
        add hl,de
  #endfor
        {{- load("de", "pitch") }}
        jr multiply
one:    add hl,de
zero:   sla e
        rl d
multiply:
  #if is_still_far[1]
        srl b
        rr c
        jr c,one
        ld a,b
        or c
  #else
        srl c
        jr c,one
  #endif
        jr nz,zero
        pop de
        pop bc
        ret
.end
#endif
#for table in tables if table.is_split
#set high = table.bits - 8
#set halvings = {1: 3, 2: 2, 4: 1}[high]

; Replaces the number of an element, in HL, with its {{ table.bits }} bits.
.scope fetch_{{ table.number }}
        push de
        push hl
  #for _ in range(halvings)
        srl h
        rr l
  #endfor
        ld de,high_{{ table.number }}
        add hl,de
        ld a,[hl]
        pop hl
  #for bit in range(halvings)
        bit {{ bit }},l
        jr z,even_{{ bit }}
        {{- rotate(8 - high * 2 ** bit) }}
even_{{ bit }}:
  #endfor
        and {{ 2 ** high - 1 }}
        ld de,table_{{ table.number }}
        add hl,de
        ld l,[hl]
        ld h,a
        pop de
        ret
.end
#endfor
