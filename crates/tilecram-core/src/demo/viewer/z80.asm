main:
#if unpacked
        ld de,unpacked
        call art_decode
#endif
        ld hl,setup
        call load
#for address in unpacked_at
        ld de,{{ address }}
        call art_decode
#endfor
#if drawing
        call map_load
#elif picture
        call art_draw
#endif
        ld hl,view0
enter:  ld de,links
        ld bc,VIEW_BYTES
        ldir
#if drawing
        ld hl,(window)
        ld bc,WINDOW_BYTES
        ldir
        ld hl,(screen)
        ld a,l
#if drawing.draws
#elif drawing.access == "whole"
        ld de,buffer
        call map_decode
#else
        call map_open
skip:   ld hl,(skipped)         ; strips before the window are decoded and dropped
        ld a,h
        or l
        ld de,buffer
        jr z,keep
        dec hl
        ld (skipped),hl
        call map_next
        jr skip
keep:   push de
        call map_next
        pop de
        ld hl,(strip)
        add hl,de
        ex de,hl
        ld hl,kept
        dec (hl)
        jr nz,keep
#endif
#endif
        call hide
        ld hl,(loads)
        call load
#if drawing
        call draw
#endif
        call show
wait:   call next_key
        ld l,a
        ld h,0
        ld de,links
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        jr nz,enter
        jr wait

; Carries out the list of loads at HL.
load:   ld de,length
        ld bc,LOAD_BYTES
        ldir
        ld bc,(length)
        ld a,b
        or c
        ret z
        push hl
again:  ld de,(address)
        ld hl,(address_step)
        add hl,de
        ld (address),hl
        call seek
        ld hl,(source)
        push hl
        ld bc,(source_step)
        add hl,bc
        ld (source),hl
        pop hl
        ld bc,(length)
        call send
        ld hl,times
        dec (hl)
        jr nz,again
        pop hl
        jr load

#if drawing
draw:
#if drawing.draws
        ld hl,(screen)
        ld a,l
        ld de,buffer
        jp map_draw
#else
        ld d,0
row:    ld e,0
        ld hl,(first)
cell:   push de
        push hl
        ld a,(hl)
        inc hl
        ld h,{{ "(hl)" if drawing.wide_cells else "0" }}
        ld l,a
        add hl,hl
        ld bc,(kinds)
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        call map_put
        pop hl
        ld bc,(step)
        add hl,bc
        pop de
        inc e
        ld a,(columns)
        cp e
        jr nz,cell
        ld hl,(first)
        ld bc,(stride)
        add hl,bc
        ld (first),hl
        inc d
        ld a,(rows)
        cp d
        jr nz,row
        ret
#endif
#endif
