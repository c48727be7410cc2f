; Unpacks tokens: single tiles, and runs that are made from earlier cells. A tree of branches reads each token's word.
; HL is the stream and DE the destination. A holds the bits still to use, and a 1 after them.
; C gathers a run's length or a tile's number. B is how far back a copy reads, and otherwise zero.
#set copies = tree|selectattr("kind", "eq", "copy")|map(attribute="bits")|list
#set runs = tree|selectattr("kind", "eq", "run")|map(attribute="bits")|list
#set literals = tree|selectattr("kind", "eq", "tile")|map(attribute="bits")|list
#set kinds = ops|map(attribute="kind")|list
#macro gather(name, counts)
#for count in range(counts|max if counts else 0)|reverse
{{ name }}{{ count + 1 }}:
        add a,a
        call z,refill
        rl c
#endfor
{{ name }}0:
#endmacro
#if base
        push hl
        push de
        ld hl,base
        call screen
        pop de
        pop hl
screen:
#endif
        ld a,$80
        ld b,0
#if "copy" in kinds or "far" in kinds
        jr token
{{ gather("copy", copies) -}}
        push hl
        ld l,b
        ld h,255
        ld b,0
offset: add hl,de
        ldir
        pop hl
#endif
token:  ld c,1
#for step in tree
#if step.kind == "branch"
        add a,a
        call z,refill
        {{ "jr" if step.is_near else "jp" }} nc,zero{{ step.label }}
#elif step.kind == "zero"
zero{{ step.label }}:
#elif step.kind == "copy"
        ld b,{{ 256 - step.back }}      ; copy from {{ step.back }} back
        jp copy{{ step.bits }}
#elif step.kind == "run"
#if step.bits
        call length{{ step.bits }}
#endif
        jp op{{ step.op }}
#elif step.kind == "tile"
#if step.high != 1
        ld c,{{ step.high }}
#endif
        jp tile{{ step.bits }}
#else
        ret
#endif
#endfor
#if literals

{{ gather("tile", literals) -}}
        push hl
        ld hl,tiles-{{ missing }}
        add hl,bc
        ld c,1
        ldi
        pop hl
        jp token
.tables
tiles:
{{ tiles|trim("\n") }}
.code
#endif
#for op in ops
#set this = loop.index0
#if op.kind != "copy" or op.back > 256

op{{ this }}:
#endif
#if op.kind == "copy"
#if op.back > 256
        push hl
        ld hl,-{{ op.back }}
        jp offset
#endif
#elif op.kind == "far"
        ld b,(hl)               ; the stream says where to copy from
        inc hl
        jp copy0
#elif op.kind == "verbatim"
        ldir                    ; the tiles are in the stream
        jp token
#elif op.kind == "keep"
        ex de,hl                ; leave the base screen's cells
        add hl,bc
        ex de,hl
        jp token
#else
#set uses_hl = op.kind == "follow" or op.back > 1
        ld b,c
        ld c,a
#if uses_hl
        push hl
#endif
#if op.kind == "fill"
        ld a,{{ op.value }}
run{{ this }}:
#elif op.back == 1
        dec de                  ; start from the last tile
        ld a,(de)
        inc de
run{{ this }}:
#elif op.kind == "step"
        ld hl,-{{ op.back }}    ; count on from the cells this far back
        add hl,de
run{{ this }}:
        ld a,(hl)
        inc hl
#else
run{{ this }}:
        ld hl,-{{ op.back }}
        add hl,de
        ld a,(hl)
#endif
#if op.kind == "follow"
        add a,lo(usual{{ this }}-{{ op.value }})
        ld l,a
        adc a,hi(usual{{ this }}-{{ op.value }})
        sub l
        ld h,a
        ld a,(hl)
.tables
usual{{ this }}:                ; the usual tile {{ op.back }} on from each, starting with tile {{ op.value }}
{{ op.table|trim("\n") }}
.code
#elif op.kind == "step"
        {{ "inc a" if op.value == 1 else "dec a" if op.value == 255 else "add a," ~ op.value }}
#endif
        ld (de),a
        inc de
        djnz run{{ this }}
#if uses_hl
        pop hl
#endif
        ld a,c
        jp token
#endif
#endfor

#if runs and runs|max
{{ gather("length", runs) -}}
        ret
#endif
refill: ld a,(hl)
        inc hl
        rla                     ; the marker that fell out goes in behind the new bits
        ret
#if base
.tables
base:                           ; the stream of the screen that the others are drawn over
{{ base|trim("\n") }}
#endif
