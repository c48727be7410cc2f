; HL walks the rules, B is the held value, C the last guess, DE the cell and IX the stream.
; The state and the unread bits wait on the stack.
#macro read_back()
        push hl
        ld l,a
        ld h,$FF
#if access == "rows"
        add hl,de
        ld a,(hl)
#else
        ld a,(done)             ; cells before the first read as 0
        add a,l
        sbc a,a
        add hl,de
        and (hl)
#endif
        pop hl
#endmacro
#if access == "rows"
.ram state, 2
#else
.ram done, 1
#endif
#if access == "rows" or counters
.ram column, 1
#endif
#if counts_rows or (counters and access == "whole")
.ram row, 1
#endif
        push hl
        ex (sp),ix
#if access == "rows"
        ld a,c
        ld (column),a
        dec de
        ld a,(de)
        inc de
        ld c,a
        ld hl,(state)
cell:
#else
#if counters
        ld hl,{{ counters.row }}*256+{{ counters.column }}
        ld (column),hl
#endif
        ld hl,$0180             ; a state of 1, and no unread bits
        xor a
        ld c,a
cell:   ld (done),a
#endif
start:  push hl
        ld hl,rules-1
        ld a,c
        ld c,{{ spare }}
hold:   ld b,a
rule:   inc hl
        ld a,(hl)
        inc hl
        bit 0,(hl)
#if specials
        call z,predict
#else
        jr nz,known
{{ read_back() }}
known:
#endif
        bit 7,(hl)
        jr nz,guess
        cp b
        jr z,rule
#if holds or orders
        bit 6,(hl)
#endif
#if orders
        jr z,skip
#if holds
        bit 0,(hl)
        jr z,hold
#endif
        jr c,rule
#elif holds
        jr nz,hold
#endif
skip:   ld a,(hl)
        and %00111110
        add a,l
        ld l,a
        jr nc,rule
        inc h
        jr rule

guess:  cp c
        jr z,rule
        ld c,a
        ld a,(hl)
        ex (sp),hl
        jr decide
fill:   call next_bit
        rl h
decide: bit 7,h
        jr z,fill
        cp h
        jr nc,right
        cpl
        add a,a
        add a,h
        ld h,a
        ex (sp),hl
        jr rule

right:  inc a
        jr nz,decided
        ld c,{{ seed }}
plain:  call next_bit
        rl c
        jr nc,plain
decided:
        add a,h
        ld h,a
        pop af
        ld a,c
        ld (de),a
        inc de
#if access == "rows"
        ld a,(column)
        dec a
        ld (column),a
        jp nz,cell
        ld (state),hl
#if counts_rows
        ld hl,row
        dec (hl)
#endif
        ex (sp),ix
        pop hl
        ret

open:   ld bc,$0180             ; a state of 1, and no unread bits
        ld (state),bc
#if counts_rows
        xor a
        ld (row),a
#endif
        ret
#elif counters
        push hl
        ld hl,column
        dec (hl)
        jr nz,counted
#if counters.reload
        ld (hl),{{ counters.reload }}
#endif
        inc hl
        dec (hl)
counted:
        pop hl
        jr z,finish
        ld a,(done)
        inc a
        jp nz,cell
        jp start                ; the count stays at 255
finish: pop ix
        ret
#else
        ld a,(done)
        inc a
#if cells < 256
        cp {{ cells }}
#endif
        jr nz,cell
        pop ix
        ret
#endif

next_bit:
        sla l
        ret nz
        ld l,(ix+0)
        inc ix
        rl l                    ; the marker that fell out goes in behind the new bits
        ret
#if specials

predict:
#if specials|length == 1
        inc a
        jr z,special
#else
        add a,{{ specials|length }}
        jr c,special
#endif
back:
{{ read_back() }}
        ret
special:
#for special in specials
#if not loop.last
#if not loop.first
        dec a
#endif
        jr nz,special{{ loop.index }}
#endif
; {{ names[loop.index0] }}
#if special.kind in ["plus", "usual"]
        ld a,lo(-{{ special.back }})
        call back
#endif
#if special.kind == "plus"
        {{ "inc a" if special.step == 1 else "dec a" if special.step == 255 else "add a," ~ special.step }}
#elif special.kind == "usual"
        push hl
        ld hl,usual{{ loop.index }}
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        pop hl
.tables
usual{{ loop.index }}:
{{ tables[loop.index0] }}
.code
#elif special.kind == "mirror" and counters
        ld a,(column)
        add a,a
        sub lo({{ width + 1 }})
#elif special.kind == "mirror"
        ld a,(done)
        and {{ width - 1 }}
        add a,a
        cpl
        add a,lo({{ width }})
#else
        ld a,({{ "done" if special.kind == "cell" else special.kind }})
#if special.mask is defined and special.mask != 255
        and {{ special.mask }}
#endif
#endif
        {{ "jr back" if special.kind == "mirror" else "ret" }}
#if not loop.last
special{{ loop.index }}:
#endif
#endfor
#endif

.tables
rules:
#for rule in rules
        .byte {{ rule.operand }},{{ rule.operation }} ; {{ rule.comment }}
#endfor
