MOST_CHANGES = {{ changes }}
.export MOST_CHANGES, change
.ram change_count, 1
.ram changes, 5*MOST_CHANGES    ; x, y and the cell
.ram area, 6                    ; for x and then y: the first cell that is being read, and how many follow it
.ram one_cell, 1

row:    push af
        push de
        call stored_row
        pop de
        pop bc
        ld c,0
        ld hl,WIDTH-1
        jr patch

column: push af
        push de
        call stored_column
        pop de
        pop af
        ld c,a
        ld b,0
        ld hl,256*(HEIGHT-1)
        jr patch

cell:   push de
        call stored_cell
        pop bc
        ld de,one_cell
        ld [de],a
        ld hl,0
        call patch
        ld a,[de]
        ret

; Lays the changes over the cells at DE. Those start at column C and row B, with L more to the right or H more below.
.scope patch
        call set_area
        ld hl,changes
        ld a,[change_count]
next:   or a
        ret z
        push af
        call is_outside
        ld a,[hl+]
        jr c,skip
        push hl
        ld l,c
        ld h,0
        add hl,de
        ld [hl],a
        pop hl
skip:   pop af
        dec a
        jr next
.end

.scope change
        push af
        ld b,d
        ld c,e
        ld hl,0
        call set_area
        ld hl,changes
        ld a,[change_count]
        ld e,a
        inc e
search: dec e
        jr z,new
        call is_outside
        jr nc,found
        inc hl
        jr search
new:    ld a,[change_count]
        cp MOST_CHANGES
        jr z,full
        inc a
        ld [change_count],a
#for offset in [0, 1, 3, 4]
        ld a,[area+{{ offset }}]
        ld [hl],a
        inc hl
#endfor
found:  pop af
        ld [hl],a
        ld a,1
        ret
full:   pop af
        xor a
        ret
.end

.scope set_area
        push de
        push hl
        ld de,area
        ld hl,view_x
        call start
        pop hl
        ld a,l
        ld [area+2],a
        ld a,h
        ld [area+5],a
        ld c,b
        ld de,area+3
        ld hl,view_y
        call start
        pop de
        ret
start:  ld a,[hl+]
        add a,c
        ld [de],a
        inc de
        ld a,[hl]
        adc a,0
        ld [de],a
        ret
.end

; Steps HL from a change to its cell. Sets carry if it is outside the area, and otherwise gives its place there in C.
.scope is_outside
        push de
        ld de,area
        call distance
        sbc a,a
        ld b,c
        push af
        push bc
        call distance
        sbc a,a
        ld e,a
        pop af
        add a,c
        ld c,a
        pop af
        or e
        rra
        pop de
        ret
distance:
        ld a,[de]
        ld c,a
        inc de
        ld a,[de]
        ld b,a
        inc de
        ld a,[hl+]
        sub c
        ld c,a
        ld a,[hl+]
        sbc a,b
        add a,255
        ld a,[de]
        inc de
        ret c
        cp c
        ret
.end
