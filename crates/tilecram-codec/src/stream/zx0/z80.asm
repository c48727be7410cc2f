; Unpacks a ZX0 stream from HL to {{ "video RAM at " if port else "" }}DE. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1. The last offset, negated, is on the stack.
    ld bc,-1
    push bc
    inc bc                  ; BC is 0 between blocks
    ld a,%01000000          ; supplies the flag that the first block lacks
blocks:
    call block              ; after a copy, flag 0 means literals
#if port
    push af
literal:
#if moves
    call aim
#endif
    ld a,(hl)
    out (VRAM_DATA),a
    inc de
    cpi                     ; steps HL, and counts BC down
    jp pe,literal
    pop af
#else
    ldir
#endif
    call block              ; after literals, it means the last offset again
copy:
    ex (sp),hl
    push hl
    add hl,de
#if port
    res 6,h                 ; an address to read from
    push af
read_back:
    ld a,l
    {{ "call place" if moves else "out (VRAM_ADDRESS),a" }}
    ld a,h
    out (VRAM_ADDRESS),a
    cpi                     ; this also gives the chip time to fetch
    in a,(VRAM_DATA)
    push af
#if moves
    call aim
#else
    ld a,e
    out (VRAM_ADDRESS),a
    ld a,d
    out (VRAM_ADDRESS),a
#endif
    pop af
    out (VRAM_DATA),a
    inc de
    jp pe,read_back
    pop af
#else
    ldir
#endif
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
#if moves

; Makes DE the address to write to.
aim:
    ld a,e
    call place
    ld a,d
    out (VRAM_ADDRESS),a
    ret

; Sends the low byte of an address, moved to where the hardware wants that byte of the tile.
place:
    push hl
    push af
    and {{ moves|length - 1 }}
    add a,lo(moves)
    ld l,a
    adc a,hi(moves)
    sub l
    ld h,a
    pop af
    xor (hl)
    pop hl
    out (VRAM_ADDRESS),a
    ret
moves:
    .byte {{ moves|join(",") }}
#endif
