; Each of `places` is x, y and the level.
.scope decode
#if not wide
        ld l,a
        ld h,0
#elif cpu == "sm83"
        ld h,d
        ld l,e
        ld d,b
        ld e,c
#endif
        push de
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        ld bc,places
        add hl,bc
#for byte in range(4)
        ld a,[hl+]
        ld [levels_view_x+{{ byte }}],a
#endfor
        ld a,[hl]
        call levels_open
        call levels_move
        pop hl
        xor a
next:   push af
        push hl
        ld d,h
        ld e,l
        call levels_row
        pop hl
        ld de,levels_WIDTH
        add hl,de
        pop af
        inc a
        cp levels_HEIGHT
        jr nz,next
        ret
.end
