; Unpacks an aPLib stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset is on the stack.
; Between tokens, B is 0 after a copy, and 1 where a repeat may follow.
    push af                 ; room for the offset
    ld a,%10000000
literal:
    push af
    ld a,[hl+]
put:
    ld [de],a
    inc de
    pop af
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
    push af
    ld a,c
    jr z,put                ; offset 0 writes a 0
    ld a,e
    sub c
    ld c,a
    ld a,d
    sbc a,b
    ld b,a
    ld a,[bc]
    jr put

short:
    pop bc
    ld c,[hl]
    inc hl
    srl c
    ret z                   ; offset 0 ends the stream
    ld b,0
    push bc
    ld c,1
    rl c                    ; length 2 or 3
    jr copy
repeat:
    call length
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
    ld c,[hl]
    inc hl
    inc sp                  ; drop the last offset
    inc sp
    push bc
    call length
    scf                     ; only this way to copy earns a bonus
copy:
    push hl
    push af
    ld hl,sp+4
    ld a,[hl+]
    ld h,[hl]
    ld l,a
    pop af
    push af
    jr nc,bonus_0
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
    ld a,e
    sub l
    ld l,a
    ld a,d
    sbc a,h
    ld h,a
move:
    ld a,[hl+]
    ld [de],a
    inc de
    dec bc
    ld a,b
    or c
    jr nz,move
    pop af
    pop hl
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
    ld a,[hl+]
    rla
    ret
