.export draw
.export hide
.ram draw_left, 2
.ram draw_top, 2

; The position is kept 128 less, so that an offset with its top bit inverted can be added as if it had no sign. It counts
; from the first place where a sprite shows, so that one comparison clips both sides.
.scope draw
    ld b,a
    ld a,l
    add a,{{ top % 256 }}
    ld [draw_top],a
    ld a,h
    adc a,{{ top // 256 }}
    ld [draw_top+1],a
    ld hl,{{ left }}
    add hl,de
    ld a,l
    ld [draw_left],a
    ld a,h
    ld [draw_left+1],a
    ld l,b
    ld h,0
    add hl,hl
    ld de,frames
    add hl,de
    ld a,[hl+]
    ld h,[hl]
    ld l,a
    ld b,[hl]
    inc hl
    inc b
next:
    ld a,c
    dec b
    ret z
    cp {{ slots }}
    ret nc
    push hl
    ld a,[hl+]
    xor $80
    ld d,a
    ld a,[draw_top]
    add a,d
    ld d,a
    ld a,[draw_top+1]
    adc a,0
    jr nz,skip
    ld a,d
    cp {{ lines }}
    jr nc,skip
    add a,{{ first_y }}
    ld d,a
    ld a,[hl+]
    xor $80
    ld e,a
    ld a,[draw_left]
    add a,e
    ld e,a
    ld a,[draw_left+1]
    adc a,0
#if chip == "tms9918"
    jr z,place
    inc a
    jr nz,skip
    ld a,e
    cp {{ 257 - width }}
    jr c,skip
    add a,32
    ld e,a
    ld a,$80                ; the early clock bit shows a sprite 32 pixels further left
place:
#else
    jr nz,skip
  #if columns < 256
    ld a,e
    cp {{ columns }}
    jr nc,skip
    add a,{{ first_x }}
    ld e,a
  #endif
#endif
#if chip == "sms"
    ld a,[hl]
    ld h,{{ page }}
    ld l,c
    ld [hl],d
    sla l
    set 7,l
    ld [hl],e
    inc l
    ld [hl],a
#else
    push bc
    ld b,[hl]
    inc hl
    {{ "or [hl]" if chip == "tms9918" else "ld a,[hl]" }}
    ld h,{{ page }}
    ld l,c
    sla l
    sla l
    ld [hl],d
    inc l
    ld [hl],e
    inc l
    ld [hl],b
    inc l
    ld [hl],a
    pop bc
#endif
    inc c
skip:
    pop hl
    ld de,{{ entry_bytes }}
    add hl,de
    jr next
.end

hide:
    cp {{ slots }}
    ret nc
    ld h,{{ page }}
    ld l,a
#if chip != "sms"
    sla l
    sla l
#endif
    ld [hl],{{ hidden }}
#if chip in ["gb", "gbc"]
    inc a
    jr hide
#else
    ret                     ; the chip stops at this line number
#endif
