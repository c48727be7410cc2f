#set seeks = port and (skips or rows or step > 1)
; Unpacks stripes from HL to DE. B has the kind of run and what is left of its length.
#if sequences
    ld c,[hl]               ; the counter
    inc hl
#endif
run:
    ld a,[hl+]
    or a
    ret z
    ld b,a
place:
#if seeks
    ld a,e
    out (VRAM_ADDRESS),a
    ld a,d
    out (VRAM_ADDRESS),a
#endif
#if literals
  #if sequences or skips
    bit 7,b
    jr nz,{{ "unstored" if sequences else "next" }}
  #endif
    ld a,[hl]
  #if repeats
    bit 6,b
    jr nz,write
  #endif
    inc hl
  #if sequences
    jr write
unstored:
  #endif
#endif
#if sequences
  #if skips
    bit 6,b
    jr nz,next
  #endif
    ld a,c
    inc c
#endif
write:
    {{ "out (VRAM_DATA),a" if port else "ld [de],a" }}
next:
#if seeks or not port
  #for _ in range(step)
    inc de
  #endfor
#endif
#if rows
    ld a,e
    and {{ rows.pitch - step }}
    cp {{ (rows.left + rows.width) % rows.pitch }}
    jr nz,within
    ld a,e
    add a,{{ rows.pitch - rows.width }}
    ld e,a
    jr nc,within
    inc d
within:
#endif
    dec b
    ld a,b
    and 63
    jr nz,place
#if repeats
    ld a,b
    cp $40
    jr nz,run
    inc hl                  ; past the byte that was repeated
#endif
    jr run
