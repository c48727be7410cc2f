; HL walks the rules, B is the held value, C the last guess and DE the cell.
#if access == "rows"
.ram state, 4                   ; then the unread bits, and the address of the last byte read
#else
; The state, the unread bits and the address of the last byte read lie on the stack.
.zp done, 1
#endif
#macro read_back()
        push hl
        ld l,a
        ld h,$FF
#if access == "rows"
        add hl,de
        ld a,[hl]
#else
        ldh a,[done]            ; cells before the first read as 0
        add a,l
        sbc a,a
        add hl,de
        and [hl]
#endif
        pop hl
#endmacro
#if access == "rows" or counters
.zp column, 1
#endif
#if counts_rows or (counters and access == "whole")
.zp row, 1
#endif
#if access == "rows"
        ld a,c
        ldh [column],a
        dec de
        ld a,[de]
        inc de
        ld c,a
cell:
#else
        dec hl
        push hl
        ld hl,$8001             ; no unread bits, and a state of 1
        push hl
#if counters
        ld hl,column
        ld a,{{ counters.column }}
        ld [hl+],a
        ld [hl],{{ counters.row }}
#endif
        xor a
        ld c,a
cell:   ldh [done],a
#endif
start:
        ld hl,rules-1
        ld a,c
        ld c,{{ spare }}
hold:   ld b,a
rule:   inc hl
        ld a,[hl+]
        bit 0,[hl]
#if specials
        call z,predict
#else
        jr nz,known
{{ read_back() }}
known:
#endif
        bit 7,[hl]
        jr nz,guess
        cp b
        jr z,rule
#if holds or orders
        bit 6,[hl]
#endif
#if orders
        jr z,skip
#if holds
        bit 0,[hl]
        jr z,hold
#endif
        jr c,rule
#elif holds
        jr nz,hold
#endif
skip:   ld a,[hl]
        and %00111110
        add a,l
        ld l,a
        jr nc,rule
        inc h
        jr rule

fill:   call next_bit
        rl [hl]
        pop hl
        jr decide
guess:  cp c
        jr z,rule
        ld c,a
decide: ld a,[hl]
        push hl
        ld hl,{{ "state" if access == "rows" else "sp+2" }}
        bit 7,[hl]
        jr z,fill
        cp [hl]
        jr nc,right
        cpl
        add a,a
        add a,[hl]
        ld [hl],a
        pop hl
        jr rule

right:  inc a
        jr nz,decided
        ld c,{{ seed }}
plain:  call next_bit
        rl c
        jr nc,plain
        xor a
decided:
        add a,[hl]
        ld [hl],a
        pop hl
        ld a,c
        ld [de],a
        inc de
#if access == "rows"
        ld hl,column
        dec [hl]
        jp nz,cell
#if counts_rows
        inc hl
        dec [hl]
#endif
        ret

open:   push hl
        dec hl
        ld b,h
        ld c,l
        ld hl,state
        ld a,1                  ; a state of 1, and no unread bits
        ld [hl+],a
        rrca
        ld [hl+],a
        ld a,c
        ld [hl+],a
        ld [hl],b
        pop hl
#if counts_rows
        xor a
        ldh [row],a
#endif
#else
#if counters
        ld hl,column
        dec [hl]
        jr nz,count
#if counters.reload
        ld [hl],{{ counters.reload }}
#endif
        inc hl
        dec [hl]
        jr z,finish
count:  ldh a,[done]
        inc a
        jp nz,cell
        jp start                ; the count stays at 255
finish:
#else
        ldh a,[done]
        inc a
#if cells < 256
        cp {{ cells }}
#endif
        jr nz,cell
#endif
        pop hl
        pop hl
#endif
        ret

; HL is at the state.
next_bit:
        inc hl
        sla [hl]
        jr nz,shifted
        push hl
        inc hl
        inc [hl]
        ld a,[hl+]
        jr nz,same_page
        inc [hl]
same_page:
        ld h,[hl]
        ld l,a
        ld a,[hl]
        pop hl
        rla                     ; the marker that fell out goes in behind the new bits
        ld [hl],a
shifted:
        dec hl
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
        ld a,[hl]
        pop hl
.tables
usual{{ loop.index }}:
{{ tables[loop.index0] }}
.code
#elif special.kind == "mirror" and counters
        ldh a,[column]
        add a,a
        sub lo({{ width + 1 }})
#elif special.kind == "mirror"
        ldh a,[done]
        and {{ width - 1 }}
        add a,a
        cpl
        add a,lo({{ width }})
#else
        ldh a,[{{ "done" if special.kind == "cell" else special.kind }}]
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
