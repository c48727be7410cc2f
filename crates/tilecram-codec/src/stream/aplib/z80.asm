; Unpacks an aPLib stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset is on the stack.
; Between tokens, B is 0 after a copy, and 1 where a repeat may follow.
    push af                 ; room for the offset
    ld a,%10000000
literal:
    ldi
may_repeat:
    ld b,1
token:
    call next_bit
    jr nc,literal
    call next_bit
    jr nc,long
    call next_bit
    jr nc,short
    ld bc,%00010000         ; a single: read digits until this 1 falls out
single_digit:
    call next_bit
    rl c
    jr nc,single_digit
    ex de,hl
    jr z,single_put         ; offset 0 writes a 0
    push hl
    sbc hl,bc
    inc hl                  ; the carry was set
    ld c,(hl)
    pop hl
single_put:
    ld (hl),c
    inc hl
    ex de,hl
    jr may_repeat

short:
    pop bc
    ld c,(hl)
    inc hl
    srl c
    ret z                   ; offset 0 ends the stream
    ld b,0
    push bc
    ld c,1
    rl c                    ; length 2 or 3
    jr no_bonus
repeat:
    call length
no_bonus:
    ex (sp),hl
    jr copy

long:
    call number             ; shifts B, which stays zero or not
    inc b
    dec b
    jr z,after_copy
    dec c
after_copy:
    dec c
    jr z,repeat
    dec c
    ld b,c
    ld c,(hl)
    inc hl
    inc sp                  ; drop the last offset
    inc sp
    push bc
    call length
    ex (sp),hl
    push af
    ld a,l
    add a,a
    ld a,h
    adc a,a                 ; offset / 128
    jr c,bonus_2
    dec a                   ; offsets below 128 wrap round to the far ones
    cp 1280/128-1
    jr c,bonus_0
    cp 32000/128-1
    jr c,bonus_1
bonus_2:
    inc bc
bonus_1:
    inc bc
bonus_0:
    pop af                  ; every way to copy has the carry clear
copy:
    push hl
    push de
    ex de,hl
    sbc hl,de
    pop de
    ldir
    pop hl
    ex (sp),hl
    jr token

length:
    ld b,0
number:
    ld c,1
digit:
    call next_bit
    rl c
    rl b
    call next_bit
    jr c,digit
    ret

next_bit:
    add a,a
    ret nz
    ld a,(hl)
    inc hl
    rla
    ret
