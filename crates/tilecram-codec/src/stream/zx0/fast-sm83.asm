; Unpacks a ZX0 stream from HL to DE, with no calls on the common paths. Changes AF, BC, DE and HL.
; B holds the unread bits, then a 1. C counts bytes, 0 meaning 256, and `pages` counts further 256s.
; Blocks take an even number of bits, so only a stop bit can find B empty, and that looks like a 1.
.zp offset, 2               ; the last one, negated
.zp pages, 1
    ld a,$FF
    ldh [offset],a
    ldh [offset+1],a
    xor a
    ldh [pages],a
    ld bc,$8000             ; C and pages are 0 between blocks
literals:
    inc c
    sla b
    call z,refill
    call nc,length
literal:
    ld a,[hl+]
    ld [de],a
    inc de
    dec c
    jr nz,literal
    ldh a,[pages]
    or a
    call nz,move_pages
    sla b
    jr c,new_offset
    inc c                   ; the last offset again
    sla b
    call z,refill
    call nc,length
    push hl
    ldh a,[offset]
    ld l,a
    ldh a,[offset+1]
    ld h,a
    add hl,de
    jr copy

new_offset:
    ld c,%11111110          ; the digits come inverted, so invert the leading 1 too
    sla b
    jr c,high_stop
high_digit:
    sla b
    rl c
    sla b
    jr nc,high_digit
high_stop:
    jr nz,high_done
    ld a,[hl+]
    rla
    ld b,a
    jr nc,high_digit
high_done:
    inc c                   ; minus the high part
    ret z                   ; 256 ends the stream
    ld a,c
    rra                     ; the stop bit, still in the carry, becomes the sign
    ldh [offset+1],a
    ld a,[hl+]
    rra                     ; out comes the length's first stop bit
    ldh [offset],a
    ld c,1
    call nc,length
    push hl
    ldh a,[offset]
    ld l,a
    ldh a,[offset+1]
    ld h,a
    add hl,de
    ld a,[hl+]              ; one byte more than the length says
    ld [de],a
    inc de
copy:
    ld a,[hl+]
    ld [de],a
    inc de
    dec c
    jr nz,copy
    ldh a,[pages]
    or a
    call nz,move_pages
    pop hl
    sla b
    jr c,new_offset
    jr literals

; Adds digits to C up to the stop bit.
length:
    sla b
    rl c
    jr c,long_length
    sla b
    jr nc,length
    ret nz
    ld a,[hl+]
    rla
    ld b,a
    ret c
    jr length
long_length:
    ldh a,[pages]
    rla
    ldh [pages],a
    sla b
    call z,refill
    jr c,long_done
    sla b
    rl c
    jr long_length
long_done:
    inc c
    dec c
    ret nz
    ldh a,[pages]           ; a C of 0 already stands for one page
    dec a
    ldh [pages],a
    ret

refill:
    ld a,[hl+]
    rla
    ld b,a
    ret

move_pages:
    ld a,[hl+]
    ld [de],a
    inc de
    dec c
    jr nz,move_pages
    ldh a,[pages]
    dec a
    ldh [pages],a
    jr nz,move_pages
    ret
