{% macro get(high, low, name) %}
        ld a,[{{ name }}]
        ld {{ low }},a
        ld a,[{{ name }}+1]
        ld {{ high }},a
{% endmacro %}
{% macro put(name) %}
        ld a,l
        ld [{{ name }}],a
        ld a,h
        ld [{{ name }}+1],a
{% endmacro %}
viewer:
#if unpacked
        ld de,unpacked
        call art_decode
#endif
        ld hl,setup
        call load
        ld hl,view0
enter:  ld de,links
        ld bc,VIEW_BYTES
        call copy
#if drawing
        {{ get("h", "l", "window") }}
        ld bc,WINDOW_BYTES
        call copy
#if drawing.wide
        {{ get("d", "e", "screen") }}
        ld bc,buffer
#else
        ld a,[screen]
        ld de,buffer
#endif
#if drawing.access == "whole"
        call map_decode
#else
        call map_open
skip:   {{ get("h", "l", "skipped") }}
        or l                    ; strips before the window are decoded and dropped
        ld de,buffer
        jr z,keep
        dec hl
        {{ put("skipped") }}
        call map_next
        jr skip
keep:   push de
        call map_next
        pop de
        {{ get("h", "l", "strip") }}
        add hl,de
        ld d,h
        ld e,l
        ld hl,kept
        dec [hl]
        jr nz,keep
#endif
#endif
        call hide
        {{ get("h", "l", "loads") }}
        call load
#if drawing
        call draw
#endif
        call show
held:   call scan
        jr z,held
wait:   call scan
        jr nz,wait
        ld l,[hl]
        ld h,0
        ld de,links
        add hl,de
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        or h
        jp nz,enter
        jr wait

; Sets Z if a key is down, with HL at the last byte of its entry.
scan:   ld bc,1000              ; outlast a bouncing contact
settle: dec bc
        ld a,b
        or c
        jr nz,settle
        ld hl,keys-1
        ld e,KEYS
try:    inc hl
        ld a,[hl+]
        call read_row
        and [hl]
        inc hl
        ret z
        dec e
        jr nz,try
        inc e
        ret

; Carries out the list of loads at HL.
load:   ld de,length
        ld bc,LOAD_BYTES
        call copy
        {{ get("b", "c", "length") }}
        or c
        ret z
        push hl
again:  {{ get("d", "e", "address") }}
        {{ get("h", "l", "address_step") }}
        add hl,de
        {{ put("address") }}
        call seek
        {{ get("h", "l", "source") }}
        push hl
        {{ get("b", "c", "source_step") }}
        add hl,bc
        {{ put("source") }}
        pop hl
        {{ get("b", "c", "length") }}
        call copy
        ld hl,times
        dec [hl]
        jr nz,again
        pop hl
        jr load

copy:   ld a,[hl+]
        ld [de],a
        inc de
        dec bc
        ld a,b
        or c
        jr nz,copy
        ret

#if drawing
; A picture is shorter than 256 bytes, so an offset into one is a byte.
draw:   ld hl,lines
row:    xor a
line:   ld [offset],a
        ld a,[hl+]
        ld e,a
        ld a,[hl+]
        ld d,a
        push hl
        call seek
        {{ get("h", "l", "first") }}
        ld a,[columns]
cell:   push af
        push hl
        ld l,[hl]
        ld h,0
        add hl,hl
        {{ get("b", "c", "pictures") }}
        add hl,bc
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        ld a,[offset]
        ld c,a
        ld b,0
        add hl,bc
        ld c,RUN
        call copy
        pop hl
        {{ get("b", "c", "step") }}
        add hl,bc
        pop af
        dec a
        jr nz,cell
        pop hl
        ld a,[offset]
        add a,RUN
        cp PICTURE_BYTES
        jr nz,line
        push hl
        {{ get("h", "l", "first") }}
        {{ get("b", "c", "stride") }}
        add hl,bc
        {{ put("first") }}
        ld hl,rows
        dec [hl]
        pop hl
        jr nz,row
        ret
#endif
