; Unpacks tokens: single tiles, and runs that are made from earlier cells.
; DE is the stream and HL the destination, but in a run DE is the destination and the stream waits on the stack.
; C holds the bits still to use, and a 1 after them. B is a run's length, and zero at the start of a token.
#set long = area > 256 and access == "whole"
#set kinds = tested|map(attribute="kind")|list
.zp stop, {{ 2 if long else 1 }}        ; where the destination ends
#if base
        push hl
        push de
        ld hl,base
        call screen
        pop de
        pop hl
screen:
#endif
        ld a,e
#if access == "rows"
        add a,c
#elif area != 256
        add a,{{ area % 256 }}
#endif
        ldh [stop],a
#if long
        ld a,d
        adc a,{{ area // 256 }}
        ldh [stop+1],a
#endif
#if access == "rows"
.zp bits, 1
        ldh a,[bits]
        ld c,a
#else
        ld bc,$80
#endif
        push de
        ld d,h
        ld e,l
#if codes|length > 1
        jr first
#else
        pop hl
#endif
token:  push hl
#if background is not none
        dec hl
        ld a,[hl]
#endif
#if literal_code
        ld hl,code1
        srl b                   ; B is 1 after a single tile
        jr c,chosen
#endif
#if background is not none
        ld hl,code{{ codes|length - 1 }}
        cp {{ background }}         ; this tile has a code for what follows it
        jr z,chosen
#endif
first:  ld hl,code0
chosen: xor a
level:  add a,a                 ; go down the code, a bit at a time
        sla c
        call z,refill
        sbc a,[hl]
        inc hl
        cp [hl]
        jr nc,level
        add a,l                 ; A is the distance to the symbol
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,[hl]
        pop hl
#if runs
        sub {{ runs }}
        jr c,digit
#endif
#if shift
        add a,{{ shift }}
#endif
        ld [hl+],a
#if literal_code
        inc b
#endif
check:  ldh a,[stop]
        cp l
        jr nz,token
#if long
        ldh a,[stop+1]
        cp h
        jr nz,token
#endif
#if access == "rows"
        ld h,d
        ld l,e
        ld a,c
        jr keep_bits
open:   ld a,$80
keep_bits:
        ldh [bits],a
#endif
        ret

refill: push af
        ld a,[de]
        inc de
        ld c,a
        pop af
        rl c
        ret
#if runs

ran:    ld h,d
        ld l,e
        pop de
        jr check

longer: sla c                   ; the length is a 1, and then a bit for each turn that it takes A to carry
        call z,refill
digit:  rl b
        add a,{{ backs|length }}
        jr nc,longer            ; which leaves the kind of run
        push de
        ld d,h
        ld e,l
#endif
#for op in tested
#set this = loop.index0
#set jump = "jr" if this < 3 else "jp"
#set last = loop.last and not copies
#if not last
        jr nz,not{{ this }}
#endif
#if op.kind == "keep"
keep:   inc de                  ; leave the base screen's cells
        dec b
        jr nz,keep
#elif op.kind == "follow"
#if op.back == 1
        dec de                  ; each tile is the usual one after the last
        ld a,[de]
        inc de
run{{ this }}:
#else
run{{ this }}:
        ld hl,-{{ op.back }}    ; each tile is the usual one for the cell this far back
        add hl,de
        ld a,[hl]
#endif
        add a,lo(usual{{ this }}-{{ op.value }})
        ld l,a
        adc a,hi(usual{{ this }}-{{ op.value }})
        sub l
        ld h,a
        ld a,[hl]
        ld [de],a
        inc de
        dec b
        jr nz,run{{ this }}
#elif op.kind == "fill"
        ld a,{{ op.value }}
#if "fill" not in kinds[:this]
fill:   ld [de],a
        inc de
        dec b
        jr nz,fill
#else
        jr fill
#endif
#elif op.kind == "step"
#if op.back == 1
        dec de                  ; count on from the last tile
        ld a,[de]
        inc de
run{{ this }}:
#else
        ld hl,-{{ op.back }}    ; count on from the cells this far back
        add hl,de
run{{ this }}:
        ld a,[hl+]
#endif
#if op.value in [1, 255]
        {{ "inc" if op.value == 1 else "dec" }} a
#else
        add a,{{ op.value }}
#endif
        ld [de],a
        inc de
        dec b
        jr nz,run{{ this }}
#elif op.kind == "verbatim"
        pop hl                  ; the tiles are in the stream
verbatim:
        ld a,[hl+]
        ld [de],a
        inc de
        dec b
        jr nz,verbatim
        push hl
#if literal_code
        inc b
#endif
#else
        pop hl                  ; the stream says where to copy from
        ld a,[hl+]
        push hl
        ld l,a
#if copies and copies|max > 256
        ld h,255
#endif
#if copies
        jr copy
#endif
#endif
#if op.kind != "far" and not (op.kind == "fill" and "fill" in kinds[:this])
        {{ jump }} ran
#endif
#if not last
not{{ this }}:
#if not loop.last or copies|length == 2 or (copies|length > 2 and copies|max > 256)
        dec a
#endif
#endif
#endfor
#if copies or "far" in kinds
#set wide = copies and copies|max > 256
#if copies|length > 2 and not wide
#set skipped = 1 if tested else 0
        add a,lo(backs-{{ skipped }})   ; look up how far back to copy from
        ld l,a
        adc a,hi(backs-{{ skipped }})
        sub l
        ld h,a
        ld l,[hl]
.tables
backs:
#for back in copies
        .byte {{ 256 - back }}
#endfor
.code
#else
#for back in copies
#if wide
        ld hl,-{{ back }}       ; how far back to copy from
#else
        ld l,{{ 256 - back }}   ; copy from {{ back }} back
#endif
#if not loop.last
#if not loop.first
        dec a
#endif
        jr z,copy
#endif
#endfor
#endif
copy:
#if not wide
        ld h,255
#endif
        add hl,de
move:   ld a,[hl+]
        ld [de],a
        inc de
        dec b
        jr nz,move
        {{ "jr" if tested|length < 3 and not wide else "jp" }} ran
#endif
