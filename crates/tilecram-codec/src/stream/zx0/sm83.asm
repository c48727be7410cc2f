#set long = needs.length > 255
#set near = needs.offset <= 256 and not long
#set count, low = ("bc", "c") if long else ("b", "b")
; Unpacks a ZX0 stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. {{ count|upper }} is a length. {{ "The stack has the last offset's two parts" if long else "Minus the last offset is " ~ ("in C" if near else "on the stack") }}.
#if needs.first_offset
    ld {{ "c,$FF" if near else "bc,$FFFF" }}
#endif
#if not near
    push bc
#endif
    ld a,%01000000          ; the flag that the first block lacks
literals:
    call block
    call move
    call block
copy:
    push hl
#if near
    ld h,$FF
    ld l,c
#elif long
    push af
    ld hl,sp+4
    ld a,[hl+]
    ld l,[hl]
    scf
    rra
    rr l
    ld h,a
    pop af
#else
    ld hl,sp+2
    ld c,[hl]
    inc hl
    ld h,[hl]
    ld l,c
#endif
    add hl,de
    call move
    pop hl
    jr literals

; Returns a block's length. A block with a new offset is dealt with here, and does not return.
block:
    ld {{ count }},1
    add a,a
    jr nc,shift
    {{ "pop bc" if near else "add sp,4" }}
    ld {{ low }},%11111110  ; the complement of 1, since the digits are complemented
    call stop_bit
    inc {{ low }}
    ret z
#if long
    ld b,[hl]
    push bc
    bit 0,b                 ; the length's first stop bit
#else
    rr b
    ld c,[hl]
    rr c                    ; out comes the length's first stop bit
#if not near
    push bc
#endif
#endif
    inc hl
    ld {{ count }},1
    call {{ "z" if long else "nc" }},digit
    inc {{ count }}
    jr copy

; Adds digits to {{ count|upper }}, and returns with the carry set. Bits come in pairs that start with a stop bit, so
; only there can A run out, and its last 1 looks like a stop.
digit:
    add a,a
    rl {{ low }}
#if long
    rl b
#endif
stop_bit:
    or a
shift:
    adc a,a                 ; after a fetch, this also puts the 1 in behind the new bits
    jr nc,digit
    ret nz
    ld a,[hl+]
    jr shift

move:
    {{ "push af" if near or long else "ld c,a" }}
move_byte:
    ld a,[hl+]
    ld [de],a
    inc de
    dec {{ count }}
#if long
    ld a,b
    or c
#endif
    jr nz,move_byte
    {{ "pop af" if near or long else "ld a,c" }}
    ret
