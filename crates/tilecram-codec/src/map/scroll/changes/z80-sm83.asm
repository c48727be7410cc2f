{# Each of these steps HL over one coordinate of a change. `left` is the bytes of the change after that. #}
{% macro must_equal(name, left) %}
#for byte in range(2)
        ld a,[area_{{ name }}+{{ byte }}]
        cp [hl]
        inc hl
        jr nz,skip_{{ left + 1 - byte }}
#endfor
{%- endmacro %}
{% macro distance(left) %}
        ld a,[hl+]
        sub e
        ld c,a
        ld a,[hl+]
        sbc a,d
        jr nz,skip_{{ left }}
{%- endmacro %}
{% macro patch(name, along) %}
; Lays the changes over A cells of a {{ name }} at DE, which start at column C and row B.
.scope patch_{{ name }}
        call set_area
        ret z
        ld a,[area_{{ along }}]
        ld e,a
        ld a,[area_{{ along }}+1]
        ld d,a
next:
#if along == "x"
        {{- distance(3) }}
        {{- must_equal("y", 1) }}
#else
        {{- must_equal("x", 3) }}
        {{- distance(1) }}
#endif
        ld a,[area_length]
        scf
        sbc a,c
        jr c,skip_1
        push hl
        ld a,[area_cells]
        add a,c
        ld c,[hl]
        ld l,a
        ld a,[area_cells+1]
        adc a,0
        ld h,a
        ld [hl],c
        pop hl
        jr skip_1
#for left in range(3 if along == "x" else 4, 0, -1)
skip_{{ left }}: inc hl
#endfor
        djnz next
        ret
.end
{%- endmacro %}
MOST_CHANGES = {{ changes }}
.export MOST_CHANGES, change
.ram change_count, 1
.ram changes, 5*MOST_CHANGES    ; x, y and the cell
.ram area_x, 2                  ; the first cell that is being read
.ram area_y, 2
.ram area_cells, 2              ; where it and the rest have been written
.ram area_length, 1
.ram one_cell, 1

cell:   push de
        call stored_cell
        pop bc
        ld de,one_cell
        ld [de],a
        ld a,1
        call patch_row
        ld a,[one_cell]
        ret

row:    push af
        push de
        call stored_row
        pop de
        pop bc
        ld c,0
        ld a,WIDTH
{{ patch("row", "x") }}

column: push af
        push de
        call stored_column
        pop de
        pop af
        ld c,a
        ld b,0
        ld a,HEIGHT
{{ patch("column", "y") }}

.scope change
        push af
        ld b,d
        ld c,e
        call set_area
        jr z,new
search: ld de,area_x
        ld c,4
compare:
        ld a,[de]
        cp [hl]
        jr nz,differs
        inc de
        inc hl
        dec c
        jr nz,compare
        jr found
differs:
        inc hl
        dec c
        jr nz,differs
        inc hl
        djnz search
new:    ld a,[change_count]
        cp MOST_CHANGES
        jr z,full
        inc a
        ld [change_count],a
        ld de,area_x
        ld b,4
copy:   ld a,[de]
        ld [hl],a
        inc de
        inc hl
        djnz copy
found:  pop af
        ld [hl],a
        ld a,1
        ret
full:   pop af
        xor a
        ret
.end

; Also points HL at the changes, and counts them in B. Sets Z if there are none.
.scope set_area
        ld hl,area_length
        ld [hl],a
        dec hl
        ld [hl],d
        dec hl
        ld [hl],e
        ld de,area_x
        ld hl,view_x
        call start
        ld c,b
        call start
        ld hl,changes
        ld a,[change_count]
        ld b,a
        or a
        ret
start:  ld a,[hl+]
        add a,c
        ld [de],a
        inc de
        ld a,[hl+]
        adc a,0
        ld [de],a
        inc de
        ret
.end
