        ld a,{{ "[hl+]" if background is none else background }}
        push de
        push hl
        ld h,d
        ld l,e
#if cells > 256
        ld bc,{{ (cells + 255) // 256 }}*256+{{ cells % 256 }}
#else
        ld c,{{ cells % 256 }}
#endif
clear:  ld [hl+],a
        dec c
        jr nz,clear
#if cells > 256
        dec b
        jr nz,clear
#endif
drawn:  pop hl
        pop de
object: ld a,[hl+]
        or a
        ret z
#if cells > 256
        cp {{ still + 2 }}
        jr nc,place
        sub {{ still }}
        add a,d
        ld d,a
        jr object
#endif
place:  ld c,[hl]
        inc hl
#if cells > 256
        ld b,a
        ld a,e
        add a,c
        ld e,a
        adc a,d
        sub e
        ld d,a
        ld a,b
#endif
        push de
        push hl
#if cells > 256
        push de
        ld hl,shapes-3
        ld bc,3
#else
        ld h,d
        ld l,e
        ld b,0
        add hl,bc
        push hl
        ld hl,shapes-3
        ld c,3
#endif
find:   add hl,bc
        sub [hl]
        jr nc,find              ; leaves minus the size
        inc hl
        ld c,[hl]
#if stamps
        pop de
stroke: inc hl
        push hl
        push de
        ld e,[hl]
        ld d,a
        pop hl
        push hl
paint:  ld [hl],e
        add hl,bc
        inc d
        jr nz,paint
        pop de
        pop hl
        inc hl
        ld b,[hl]
        inc b
        dec b
        jr nz,drawn
        inc hl
        push hl
        ld l,[hl]
        ld h,b
        add hl,de
        ld d,h
        ld e,l
        pop hl
        jr stroke
#else
        inc hl
        ld e,[hl]
        pop hl
paint:  ld [hl],e
        add hl,bc
        inc a
        jr nz,paint
        jr drawn
#endif

.tables
shapes:
#for row in rows
        .byte {{ row|join(",") }}
#endfor
#if stamps
        .byte 1                 ; ends the last shape
#endif
