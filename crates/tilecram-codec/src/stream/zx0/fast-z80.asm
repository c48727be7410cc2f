; Unpacks a ZX0 stream from HL to DE, with no calls on the common paths. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset, negated, is on the stack.
; Blocks take an even number of bits, so only a stop bit can find A empty, and that looks like a 1.
    ld bc,-1
    push bc
    ld bc,1
    scf
    jr literals_refill

literals_digit:
    add a,a
    rl c
    rl b
    add a,a
    jr nc,literals_digit
    jr z,literals_refill
    jp literals_move
literals:
    inc c                   ; BC is 0 between blocks
    add a,a
    jr nc,literals_digit
    jp nz,literals_move
literals_refill:
    ld a,(hl)
    inc hl
    rla
    jr nc,literals_digit
literals_move:
    ldir
    add a,a
    jr c,new_offset
    inc c                   ; the last offset again
    add a,a
    call z,refill
    call nc,digits
copy:
    ex (sp),hl
    push hl
    add hl,de
    ldir
    pop hl
    ex (sp),hl
    add a,a
    jr nc,literals

new_offset:
    pop bc
    ld c,%11111110          ; the digits come inverted, so invert the leading 1 too
    add a,a
    jr c,high_stop
high_digit:
    add a,a
    rl c
    add a,a
    jr nc,high_digit
high_stop:
    jp nz,high_done
    ld a,(hl)
    inc hl
    rla
    jr nc,high_digit
high_done:
    inc c                   ; minus the high part
    ret z                   ; 256 ends the stream
    ld b,c
    ld c,(hl)
    inc hl
    rr b                    ; the stop bit, still in the carry, becomes the sign
    rr c                    ; out comes the length's first stop bit
    push bc
    ld bc,1
    call nc,digits
    ex (sp),hl              ; as at copy, with one byte more
    push hl
    add hl,de
    ldir
    ldi
    pop hl
    ex (sp),hl
    inc bc
    add a,a
    jr c,new_offset
    jp literals

; Adds digits to BC up to the stop bit.
digits:
    add a,a
    rl c
    rl b
    add a,a
    jr nc,digits
    ret nz
    ld a,(hl)
    inc hl
    rla
    ret c
    jp digits

refill:
    ld a,(hl)
    inc hl
    rla
    ret
