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
{% macro pass_screen() %}
#if drawing.wide
        {{ get("d", "e", "screen") }}
        ld bc,buffer
#else
        ld a,[screen]
        ld de,buffer
#endif
{% endmacro %}
main:
#if unpacked
        ld de,unpacked
        call art_decode
#endif
        ld hl,setup
        call load
#if drawing
        call map_load
#elif picture
        call art_draw
#endif
        ld hl,view0
enter:  ld de,links
        ld bc,VIEW_BYTES
        call copy
#if drawing
        {{ get("h", "l", "window") }}
        ld bc,WINDOW_BYTES
        call copy
        {{ pass_screen() }}
#if drawing.draws
#elif drawing.access == "whole"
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
#if split
        ld hl,$FF45             ; LYC. The demos use no interrupts, so this waits for the line itself.
line:   ldh a,[$FF44]
        cp [hl]
        call z,art_split
        jr line
#endif
wait:   call next_key
        ld l,a
        ld h,0
        ld de,links
        add hl,de
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        or h
        jp nz,enter
        jr wait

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
draw:
#if drawing.draws
        {{ pass_screen() }}
        jp map_draw
#else
        ld d,0
row:    ld e,0
        {{ get("h", "l", "first") }}
cell:   push de
        push hl
        ld a,[hl+]
        ld h,{{ "[hl]" if drawing.wide_cells else "0" }}
        ld l,a
        add hl,hl
        {{ get("b", "c", "kinds") }}
        add hl,bc
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        call map_put
        pop hl
        {{ get("b", "c", "step") }}
        add hl,bc
        pop de
        inc e
        ld a,[columns]
        cp e
        jr nz,cell
        {{ get("h", "l", "first") }}
        {{ get("b", "c", "stride") }}
        add hl,bc
        {{ put("first") }}
        inc d
        ld a,[rows]
        cp d
        jr nz,row
        ret
#endif
#endif
