; Unpacks a ZX0 stream from HL to DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset, negated, is on the stack.
    ld bc,-1
    push bc
    inc bc                  ; BC is 0 between blocks
    ld a,%01000000          ; supplies the flag that the first block lacks
blocks:
    call block              ; after a copy, flag 0 means literals
    ldir
    call block              ; after literals, it means the last offset again
copy:
    ex (sp),hl
    push hl
    add hl,de
    ldir
    pop hl
    ex (sp),hl
    jr blocks

; Flag 0: returns the block's length in BC. Flag 1: goes on to copy from a new offset.
; Blocks take an even number of bits, so neither a flag nor a digit ever finds A empty.
block:
    add a,a
    jr c,new_offset
    inc c
number:
    add a,a
    jr nz,stop_bit
    ld a,(hl)
    inc hl
    rla
stop_bit:
    ret c
    add a,a
    rl c
    rl b
    jr number

new_offset:
    pop bc                  ; this block does not return
    pop bc                  ; and the last offset is done with
    ld c,%11111110          ; the digits come inverted, so invert the leading 1 too
    call number
    inc c                   ; minus the high part
    ret z                   ; 256 ends the stream
    ld b,c
    ld c,(hl)
    inc hl
    rr b                    ; the stop bit, still in the carry, becomes the sign
    rr c                    ; out comes the length's first stop bit
    push bc
    ld bc,1
    call stop_bit
    inc bc
    jr copy
