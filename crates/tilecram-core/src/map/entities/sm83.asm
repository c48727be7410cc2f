.ram entities_cursor, 2
.ram entities_end, {{ 2 if long else 1 }}

.code
.export entities_open
.scope entities_open
#if wide
        inc de
#else
        inc a
#endif
        ld hl,entity_lists
        ld bc,0
skip:   add hl,bc               ; each list starts with its length
        ld c,[hl]
        inc hl
#if long
        ld b,[hl]
        inc hl
#endif
#if wide
        dec de
        ld a,d
        or e
#else
        dec a
#endif
        jr nz,skip
        ld a,l
        ld d,h
        ld hl,entities_cursor
        ld [hl+],a
        ld [hl],d
        inc hl
        add a,c
#if long
        ld [hl+],a
        ld a,d
        adc a,b
#endif
        ld [hl],a
        ret
.end

.export entities_next
.scope entities_next
        ld hl,entities_cursor
        ld a,[hl+]
#if long
        ld b,[hl]
#endif
        inc hl
        sub [hl]
#if long
        jr nz,some
        inc hl
        ld a,b
        sub [hl]
#endif
        ret z
some:
#if bases
        push de
        ld hl,entity_bases
        ld b,ENTITY_SIZE
copy:   ld a,[hl+]
        ld [de],a
        inc de
        dec b
        jr nz,copy
        pop de
#endif
        ld hl,entity_masks
        ld c,$80                ; bits from the record, and then a marker
#if by_type
        call field
        push de
        ld hl,entity_masks+1-(ENTITY_SIZE-1)
        ld de,ENTITY_SIZE-1     ; each type has a row of masks
        inc a
row:    add hl,de
        dec a
        jr nz,row
        ld a,e
        pop de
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
field:  ld b,[hl]
        inc hl
        ld a,1                  ; falls out after eight shifts
more:   sla b
        jr nc,shift
        sla c
        call z,refill
shift:  rla
        jr nc,more
#if bases
        ld b,a
        ld a,[de]
        add a,b
#endif
        ld [de],a
        inc de
        ret

refill: push hl
        push de
        ld hl,entities_cursor
        ld e,[hl]
        inc hl
        ld d,[hl]
        ld c,a
        ld a,[de]
        inc de
        ld [hl],d
        dec hl
        ld [hl],e
        rla                     ; the old marker is in the carry
        ld e,a
        ld a,c
        ld c,e
        pop de
        pop hl
        ret
.end
