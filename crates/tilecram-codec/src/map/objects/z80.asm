        push de
#if background is none
        ld a,(hl)
        inc hl
#endif
        push hl
#if stamps
        push hl
#endif
        ld h,d
        ld l,e
        ld (hl),{{ "a" if background is none else background }}
        inc de
        ld bc,{{ cells - 1 }}   ; B stays 0 from here on
#if cells > 1
        ldir
#endif
drawn:
#if stamps
        pop hl
#endif
        pop hl
        pop de
object: ld a,(hl)
        inc hl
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
place:  ld c,(hl)
        inc hl
#if cells <= 256
        push de
#endif
        ex de,hl
        add hl,bc
#if cells > 256
        push hl
#endif
        push de
        push hl
        ld hl,shapes-3
        ld c,3
find:   add hl,bc
        sub (hl)
        jr nc,find              ; leaves minus the size
        inc hl
        ld c,(hl)
stroke: inc hl
        ld e,(hl)
#if stamps
        ld d,a
        ex (sp),hl
        push hl
paint:  ld (hl),e
        add hl,bc
        inc d
        jr nz,paint
        pop hl
        ex (sp),hl
        inc hl
        ld e,(hl)
        inc e
        dec e
        jr nz,drawn
        inc hl
        ld e,(hl)
        ex (sp),hl
        add hl,de
        ex (sp),hl
        jr stroke
#else
        pop hl
paint:  ld (hl),e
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
