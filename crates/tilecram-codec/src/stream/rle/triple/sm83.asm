; Unpacks BC bytes of rle-triple from HL to DE, and leaves HL after the last byte read. Changes AF, BC and DE.
packet:
    call single
    jr nz,packet
    call single
    jr nz,packet
    ld a,[hl+]
    push hl
    ld l,[hl]               ; the count, which leaves out the third byte
    inc l
fill:
    ld [de],a
    inc de
    dec bc
    dec l
    jr nz,fill
    pop hl
    inc hl
    ld a,b
    or c
    jr nz,packet
    ret

; Copies a byte, and returns Z if the next is the same. After the last byte, returns to the caller's caller.
single:
    ld a,[hl]
    ld [de],a
    inc de
    dec bc
    ld a,b
    or c
    ld a,[hl+]
    jr z,finished
    cp [hl]
    ret
finished:
    pop af
    ret
