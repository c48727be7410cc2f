; Unpacks tiles from HL to {{ "video RAM at DE" if port else "DE" }}, by asking about each pixel. Changes AF, BC, DE and HL.
; C holds the unread bits, then a 1. Each context has a step, times 4, and a counter: 4 times its count of usual answers
; to come, + 2 if the unusual answer follows them, + 1 if the usual answer is yes.
#set step = "b" if cpu == "z80" else "e"
#macro read_bit()
#if fast
    sla c
    call z,fetch
#else
    call next_bit
#endif
#endmacro
#if cpu == "z80"
; DE reads the stream.
.ram contexts, {{ 2 * contexts }}
    push ix
#else
.ram stream, 2              ; the address of the last byte read
.ram pages, {{ 255 + 256 + contexts }}             ; the counters start at the first whole page, and the steps at the next
#endif
#if not port
    push de
#endif
    ld c,[hl]
#if cpu == "z80"
    inc hl
    ex de,hl
    ld hl,contexts
#else
    ld a,l
    ld b,h
    ld hl,stream
    ld [hl+],a
    ld [hl],b
    ld h,hi(pages+255)
    ld l,0
#endif
    ld b,{{ contexts }}
context:
    ld a,2
double:
    add a,a
    call next_bit
    jr nc,double
#if cpu == "z80"
    ld [hl],a
    inc hl
#else
    inc h
    ld [hl],a
    dec h
#endif
    xor a
    call next_bit
    rla
#if cpu == "z80"
    ld [hl],a
    inc hl
#else
    ld [hl+],a
#endif
    djnz context
{{ model }}

#if cpu == "z80"
; Answers the question whose context is half of A, with the carry set for yes. Keeps HL, and changes B.
ask:
    push hl
    add a,lo(contexts+1)
    ld l,a
    adc a,hi(contexts+1)
    sub l
    ld h,a
count_down:
#else
; Answers the question whose counter is at HL, with bit 0 of A set for yes.
ask:
#endif
    ld a,[hl]
    sub 4
    ld [hl],a
#if cpu == "z80"
    jr nc,answered
    dec hl
    ld b,[hl]
    inc hl
#else
    ret nc
refill:
    push de
    inc h
    ld e,[hl]
    dec h
#endif
    push af
    and 1
whole_step:
{{ read_bit() -}}
    jr nc,last_part
halve:
    srl {{ step }}
    bit 1,{{ step }}
    jr nz,last_part         ; the step has become the 2 that says the run ends
{{ read_bit() -}}
    jr nc,halve
    add a,{{ step }}
    jr halve
last_part:
    add a,{{ step }}
    ld [hl],a
    and %10000010
    ld a,[hl]
    jr z,whole_step
    pop af
#if cpu == "z80"
    bit 1,a
    jr z,count_down
    cpl
answered:
    rra
    pop hl
#else
    pop de
    bit 1,a
    jr z,ask
    cpl
#endif
    ret

; Puts the stream's next bit in the carry. Keeps A.
next_bit:
    sla c
    ret nz
fetch:
#if cpu == "z80"
    ex de,hl
    ld c,[hl]
    inc hl
    ex de,hl
#else
    push hl
    ld hl,stream
    inc [hl]
    ld c,[hl]
    inc hl
    jr nz,same_page
    inc [hl]
same_page:
    ld h,[hl]
    ld l,c
    ld c,[hl]
    pop hl
#endif
    rl c
    ret
