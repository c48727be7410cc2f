; Unpacks a ZX0 stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset, negated, is on the stack.
; Blocks take an even number of bits, so neither a flag nor a digit ever finds A empty.
    ld bc,-1
    push bc
    inc bc                  ; BC is 0 between blocks
    ld a,%10000000
literals:
    call length
    call move
    jr c,new_offset
    call length             ; the last offset again
copy:
    push hl
    push af
    ld hl,sp+4
    ld a,[hl+]
    ld h,[hl]
    ld l,a
    pop af
    add hl,de
    call move
    pop hl
    jr nc,literals
new_offset:
    pop bc
    ld c,%11111110          ; the digits come inverted, so invert the leading 1 too
    call number
    inc c                   ; minus the high part
    ret z                   ; 256 ends the stream
    ld b,c
    ld c,[hl]
    inc hl
    rr b                    ; the stop bit, still in the carry, becomes the sign
    rr c                    ; out comes the length's first stop bit
    push bc
    ld bc,1
    call stop_bit
    inc bc
    jr copy

length:
    inc c
number:
    add a,a
    jr nz,stop_bit
    ld a,[hl+]
    rla
stop_bit:
    ret c
    add a,a
    rl c
    rl b
    jr number

; Copies BC bytes from HL to DE, and returns the next block's flag in the carry.
move:
    push af
move_byte:
    ld a,[hl+]
    ld [de],a
    inc de
    dec bc
    ld a,b
    or c
    jr nz,move_byte
    pop af
    add a,a
    ret
