#set long = needs.length > 255
#set near = needs.offset <= 255
; Unpacks an aPLib stream from HL to DE. Changes AF, BC, DE and HL.
; C holds the unread bits, then a 1. B is what to add to the next number.
; The last offset is on the stack{{ "" if near else ": a word for its low byte, and on top one for its high byte" }}.
#macro drop_offset()
    pop af
#if not near
    pop af
#endif
#endmacro
    push af
#if not near
    push af
#endif
    ld c,%10000000
literal:
    ld a,[hl+]
store:
    ld [de],a
    inc de
    ld b,-2                 ; so that the number 2 comes to 0, which means a repeat
token:
    call next_bit
    jr nc,literal
    call next_bit
    jr nc,copy
    call next_bit
#if needs.singles
    jr nc,short_copy
    ld a,%00010000          ; read digits until this 1 falls out
single:
    call next_bit
    adc a,a
    jr nc,single
    jr z,store
    push hl
    neg
    ld l,a
    ld h,$FF
    add hl,de
    ld a,[hl]
    pop hl
    jr store
#endif

short_copy:
{{ drop_offset() -}}
    ld a,[hl+]
    srl a
    ret z
    push af
#if long or not near
    ld b,0
#endif
#if not near
    push bc
#endif
    ld a,1
    rla
    jr move

copy:
    call number
#if long
    or a
#endif
    ld b,a                  ; the offset's high byte, plus 1
#if needs.repeats
    jr z,length
#endif
    dec b
{{ drop_offset() -}}
    ld a,[hl+]
    push af
    add a,a
#if near
    jr c,length
    ld b,2                  ; the length's bonus
#else
    push bc
    ld a,b
    adc a,a                 ; the offset in 128s, which decides the length's bonus
    ld b,2
    jr z,length
#if needs.offset >= 32000
    jr c,length
    cp 32000/128
    jr nc,length
#endif
#if needs.offset >= 1280
    dec b
    cp 1280/128
    jr nc,length
    dec b
#else
    ld b,0
#endif
#endif
length:
    call number
move:
    push bc
    push hl
    ld c,a
    ld hl,sp+{{ 5 if near else 7 }}
    ld a,e
    sub [hl]
#if not near
    dec hl
    dec hl
    ld h,[hl]
#endif
    ld l,a
    ld a,d
    sbc a,{{ 0 if near else "h" }}
    ld h,a
#if cpu == "z80"
#if not long
    ld b,0
#endif
    ldir
#else
move_byte:
    ld a,[hl+]
    ld [de],a
    inc de
#if long
    dec bc
    ld a,b
    or c
#else
    dec c
#endif
    jr nz,move_byte
#endif
    pop hl
    pop bc
    ld b,-1                 ; no repeat can follow
    jr token

; Returns B plus a number in A{{ ", and its high byte in B" if long else "" }}.
number:
#if long
    push bc
    ld b,0
#endif
    ld a,1
digit:
    call next_bit
    rla
#if long
    rl b
#endif
    call next_bit
    jr c,digit
#if long
#if cpu == "z80"
    ex [sp],hl
    add a,h
    pop hl
#else
    push hl
    ld hl,sp+3
    add a,[hl]
    pop hl
    inc sp
    inc sp
#endif
    ret nc
    inc b
#else
    add a,b
#endif
    ret

next_bit:
    sla c
    ret nz
    ld c,[hl]
    inc hl
    rl c
    ret
