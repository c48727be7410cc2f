; Unpacks an NRV2B stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset, less 1, is on the stack.
    ld bc,0
    push bc
    ld a,%10000000
    jr token
literal:
#if cpu == "z80"
    ldi
#else
    push af
    ld a,[hl+]
    ld [de],a
    inc de
    pop af
#endif
token:
    call next_bit
    jr c,literal
    call number
    dec c
    dec c
    jr z,count              ; the last offset again
    dec c
    ld b,c
    ld c,[hl]
    inc hl
    inc sp                  ; drop the last offset
    inc sp
    push bc
count:
    ld bc,%01000000         ; read digits until this 1 falls out
count_digit:
    call next_bit
    rl c
    jr nc,count_digit
    jr nz,counted
    call number
    inc bc
    inc bc
counted:
    inc bc
#if cpu == "z80"
    ex [sp],hl
    push hl
#if needs.offset > 3328
    push af
    ld a,h
    cp hi($D00)
    jr c,copy
    inc bc                  ; far copies are one longer
copy:
    pop af
#endif
    push de
    ex de,hl
    sbc hl,de               ; every way here has the carry set, which takes the 1 more
    pop de
    ldir
    pop hl
    ex [sp],hl
#else
    push hl
    push af
    ld hl,sp+4
    ld a,[hl+]
    cpl                     ; the complement of the offset less 1 is minus the offset
    ld h,[hl]
    ld l,a
    ld a,h
#if needs.offset > 3328
    cp hi($D00)
    jr c,copy
    inc bc                  ; far copies are one longer
copy:
#endif
    cpl
    ld h,a
    add hl,de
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
#endif
    jr token

number:
    ld bc,1
digit:
    call next_bit
    rl c
    rl b
    jr c,finished           ; only the end marker has more than 16 bits
    call next_bit
    jr nc,digit
    ret
finished:
    pop bc                  ; return to the caller's caller
    pop bc
    ret

next_bit:
    add a,a
    ret nz
    ld a,[hl+]
    rla
    ret
