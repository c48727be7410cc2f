#for offset, bytes in colours
  #if chip == "gb"
    #for byte in bytes
    ld a,{{ byte }}
      #if offset < sprite_colours
    ldh [$FF47],a           ; BGP
      #else
    ldh [$FF48+{{ offset - sprite_colours + loop.index0 }}],a         ; OBP0 or OBP1
      #endif
    #endfor
  #else
    ld hl,colours
    #if chip == "gbc"
    ld a,$80+{{ offset % sprite_colours }}
    ldh [{{ "$FF68" if offset < sprite_colours else "$FF6A" }}],a           ; BCPS or OCPS, which then steps on by itself
    ld b,{{ bytes | length }}
colour:
    ld a,[hl+]
    ldh [{{ "$FF69" if offset < sprite_colours else "$FF6B" }}],a           ; BCPD or OCPD
    djnz colour
    #elif chip == "cpc"
    ld b,$7F                ; the Gate Array takes a pen, and then its colour
    xor a
colour:
    out (c),a
    ld c,[hl]
    out (c),c
    inc hl
    inc a
    cp {{ bytes | length }}
    jr nz,colour
    #else
    ld a,{{ offset }}
    out ({{ port.address }}),a
    ld a,$C0                ; colour RAM
    out ({{ port.address }}),a
    ld bc,256*{{ bytes | length }}+{{ port.data }}
    otir
    #endif
.tables
colours: .byte {{ bytes | join(",") }}
.code
  #endif
#endfor
#for call in calls
  #if chip == "gbc" and (loop.first or call.bank != loop.previtem.bank)
    {{ "ld a,1" if call.bank else "xor a" }}
    ldh [$FF4F],a           ; VBK
  #endif
    ld de,{{ call.destination }}
  #if not loop.last or in_tiles or call.bank
    call {{ call.label }}
  #elif not runs_on
    jp {{ call.label }}
  #endif
#endfor
#if in_tiles
; Each tile's eight lines lie together. DE goes through the screen, and takes each byte from where it is now: a byte whose
; first place has been passed was swapped away from there, so the same step is taken again from that place.
    ld de,256*{{ in_tiles }}
place:
    ld h,d
    ld l,e
find:
    ld a,l                  ; rotate the low 11 bits of HL by 3
    rlca
    rlca
    rlca
    ld l,a
    xor h
    and 7
    ld c,a
    xor l
    ld l,a
    ld a,c
    xor h
    ld h,a
    sbc hl,de
    add hl,de
    jr c,find
    ld a,[de]
    ldi
    dec hl
    ld [hl],a
    ld a,d
    cp {{ in_tiles }}+24
    jr nz,place
    ret
#elif not calls
    ret
#elif calls[-1].bank
    xor a
    ldh [$FF4F],a
    ret
#endif
