; Unpacks tokens: single tiles, and runs that are made from earlier cells.
; DE is the destination, and the stream waits on the stack. C holds the bits still to use, and a 1 after them.
; B is a run's length, and zero between runs.
#set long = area > 256 and access == "whole"
#set kinds = tested|map(attribute="kind")|list
#macro next_bit(then)
        sla c
        jr nz,{{ then }}
        ex (sp),hl
        ld c,(hl)
        inc hl
        ex (sp),hl
        rl c
#endmacro
.ram stop, {{ 2 if long else 1 }}       ; where the destination ends
#if base
        push hl
        push de
        ld hl,base
        call screen
        pop de
        pop hl
screen:
#endif
        push hl
#if long
        ld hl,{{ area }}
        add hl,de
        ld (stop),hl
#else
        ld a,e
#if access == "rows"
        add a,c
#elif area < 256
        add a,{{ area }}
#endif
        ld (stop),a
#endif
#if access == "rows"
.ram bits, 1
        ld a,(bits)
        ld c,a
#else
        ld bc,$80
#endif
#if codes|length > 1
        ld hl,code0
token:
#else
token:  ld hl,code0
#endif
        xor a
level:  add a,a                 ; go down the code, a bit at a time
{{ next_bit("branch") }}
branch: sbc a,(hl)
        inc hl
        cp (hl)
        jr nc,level
        add a,l                 ; A is the distance to the symbol
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
#if runs
        sub {{ runs }}
        jr c,digit
#endif
#if shift
        add a,{{ shift }}
#endif
        ld (de),a
        inc de
literal_done:
#if literal_code
        ld hl,code1
        jr chosen
#endif
ran:
#if codes|length > 1
#if background is not none
        ld hl,code{{ codes|length - 1 }}
        cp {{ background }}         ; this tile has a code for what follows it
        jr z,chosen
#endif
        ld hl,code0
#endif
chosen: ld a,(stop)
        cp e
        jr nz,token
#if long
        ld a,(stop+1)
        cp d
        jr nz,token
#endif
        pop hl
#if access == "rows"
        ld a,c
        jr keep_bits
open:   ld a,$80
keep_bits:
        ld (bits),a
#endif
        ret
#if runs

longer:                         ; the length is a 1, and then a bit for each turn that it takes A to carry
{{ next_bit("digit") }}
digit:  rl b
        add a,{{ backs|length }}
        jr nc,longer            ; which leaves the kind of run
#endif
#for op in tested
#set this = loop.index0
#set jump = "jr" if this < 3 else "jp"
#set last = loop.last and not copies
#if not last
        jr nz,not{{ this }}
#endif
#if op.kind == "keep"
keep:                           ; leave the base screen's cells
#if background is not none
        ld a,(de)
#endif
        inc de
        djnz keep
#elif op.kind == "follow"
#if op.back == 1
        dec de                  ; each tile is the usual one after the last
        ld a,(de)
        inc de
run{{ this }}:
#else
run{{ this }}:
        ld hl,-{{ op.back }}    ; each tile is the usual one for the cell this far back
        add hl,de
        ld a,(hl)
#endif
        add a,lo(usual{{ this }}-{{ op.value }})
        ld l,a
        adc a,hi(usual{{ this }}-{{ op.value }})
        sub l
        ld h,a
        ld a,(hl)
        ld (de),a
        inc de
        djnz run{{ this }}
#elif op.kind == "fill"
        ld a,{{ op.value }}
#if "fill" not in kinds[:this]
fill:   ld (de),a
        inc de
        djnz fill
#else
        jr fill
#endif
#elif op.kind == "step"
#if op.back == 1
        dec de                  ; count on from the last tile
        ld a,(de)
        inc de
run{{ this }}:
#else
        ld hl,-{{ op.back }}    ; count on from the cells this far back
        add hl,de
run{{ this }}:
        ld a,(hl)
        inc hl
#endif
#if op.value in [1, 255]
        {{ "inc" if op.value == 1 else "dec" }} a
#else
        add a,{{ op.value }}
#endif
        ld (de),a
        inc de
        djnz run{{ this }}
#elif op.kind == "verbatim"
        pop hl                  ; the tiles are in the stream
verbatim:
        ld a,(hl)
        inc hl
        ld (de),a
        inc de
        djnz verbatim
        push hl
        {{ jump }} literal_done
#else
        pop hl                  ; the stream says where to copy from
        ld a,(hl)
        inc hl
        push hl
        ld l,a
#if copies and copies|max > 256
        ld h,255
#endif
#if copies
        jr copy
#endif
#endif
#if op.kind not in ["verbatim", "far"] and not (op.kind == "fill" and "fill" in kinds[:this])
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
        ld l,(hl)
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
        ld a,c
        ld c,b
        ld b,0
        ldir
        ld c,a
#if background is not none
        dec hl
        ld a,(hl)
#endif
        {{ "jr" if tested|length < 3 and not wide else "jp" }} ran
#endif
