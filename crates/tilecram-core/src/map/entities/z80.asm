.ram entities_cursor, 2
.ram entities_end, {{ 2 if long else 1 }}

.code
.export entities_open
.scope entities_open
#if wide
        ld b,h
        ld c,l
        inc bc
#else
        ld b,a
        inc b
#endif
        ld hl,entity_lists
        ld de,0
skip:   add hl,de               ; each list starts with its length
        ld e,(hl)
        inc hl
#if long
        ld d,(hl)
        inc hl
#endif
#if wide
        dec bc
        ld a,b
        or c
        jr nz,skip
#else
        djnz skip
#endif
        ld (entities_cursor),hl
#if long
        add hl,de
        ld (entities_end),hl
#else
        ld a,l
        add a,e
        ld (entities_end),a
#endif
        ret
.end

.export entities_next
.scope entities_next
        ld hl,(entities_cursor)
#if long
        ld bc,(entities_end)
        xor a
        sbc hl,bc
#else
        ld a,(entities_end)
        sub l
#endif
        ret z
#if bases
        push de
        ld hl,entity_bases
        ld bc,ENTITY_SIZE
        ldir
        pop de
#endif
        ld hl,entity_masks
        ld c,$80                ; bits from the record, and then a marker
#if by_type
        call field
        push de
        ld hl,entity_masks+1-(ENTITY_SIZE-1)
        ld de,ENTITY_SIZE-1     ; each type has a row of masks
        ld b,a
        inc b
row:    add hl,de
        djnz row
        pop de
        ld a,ENTITY_SIZE-1
#else
        ld a,ENTITY_SIZE
#endif
fields: push af
        call field
        pop af
        dec a
        jr nz,fields
        inc a
        ret

; Writes one byte, taking a bit from the record for each bit of its mask.
field:  ld b,(hl)
        inc hl
        push hl
        ld hl,(entities_cursor)
        ld a,1                  ; falls out after eight shifts
more:   sla b
        jr nc,shift
        sla c
        jr nz,shift
        ld c,(hl)
        inc hl
        rl c
shift:  rla
        jr nc,more
        ld (entities_cursor),hl
#if bases
        ld b,a
        ld a,(de)
        add a,b
#endif
        ld (de),a
        inc de
        pop hl
        ret
.end
