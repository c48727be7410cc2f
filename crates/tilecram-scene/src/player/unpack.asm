
; Unpacks the stream until the buffer is filled past `goal`. HL is the stream, C its unread bits, DE the buffer.
unpack:
#if banked
    ldh a,[bank]
    ld [ROM_BANK],a
#endif
    ldh a,[source]
    ld l,a
    ldh a,[source+1]
    ld h,a
    ldh a,[write]
    ld e,a
    ldh a,[write+1]
    ld d,a
    ldh a,[bits]
    ld c,a
sequence:
    ldh a,[goal]
    sub e
    ldh a,[goal+1]
    sbc d
    jr c,pause
    sla c
    call z,refill
    jr c,new_offset
    call number             ; literals
    ld b,a
    call copy
    sla c
    call z,refill
    jr c,new_offset
    call number             ; the last offset again
    jr match
new_offset:
    call number
    cp {{ escape }}
    jr nc,escape
    cpl
    inc a
    scf
    rra
    ldh [offset+1],a
    ld a,[hl+]
    rra                     ; out comes the length's first stop bit
    ldh [offset],a
    ld a,1
    call stop_bit
    inc a
match:
    ld b,a
    push hl
    ldh a,[offset]
    add a,e
    ld l,a
    ldh a,[offset+1]
    adc d
    ld h,a
#if chunks
    ld a,l
    sub lo(buffer)
    ld a,h
    sbc hi(buffer)
    jr nc,this_lap
    ldh a,[lap]
    add a,l
    ld l,a
    ldh a,[lap+1]
    adc h
    ld h,a
this_lap:
#endif
    call copy
    pop hl
    jr sequence

pause:
    ld a,l
    ldh [source],a
    ld a,h
    ldh [source+1],a
    ld a,e
    ldh [write],a
    ld a,d
    ldh [write+1],a
    ld a,c
    ldh [bits],a
    ret

escape:
    jr z,sequence           ; it only parts two runs of literals
#if chunks
    cp {{ escape + 2 }}
    jr z,new_lap
#endif
#if banked
    cp {{ escape + 3 }}
    jr z,new_bank
#endif
    xor a                   ; the end: there is no goal any more
    ldh [goal+1],a
    ret
#if banked
new_bank:
    ldh a,[bank]
    inc a
    ldh [bank],a
    ld [ROM_BANK],a
    ld hl,$4000
    ld c,$80
    jp sequence
#endif
#if chunks
new_lap:
    ld a,e
    sub lo(buffer)
    ld e,a
    ldh [lap],a
    ld a,d
    sbc hi(buffer)
    ld d,a
    ldh [lap+1],a
    ldh a,[goal]
    sub e
    ldh [goal],a
    ldh a,[goal+1]
    sbc d
    ldh [goal+1],a
    ld de,buffer
    jp sequence
#endif

; A number starts as 1. Each 0 is followed by one more digit, and a 1 ends it.
number:
    ld a,1
next_digit:
    sla c
    call z,refill
stop_bit:
    ret c
    sla c
    call z,refill
    rla
    jr next_digit

refill:
    ld c,[hl]
    inc hl
    rl c                    ; the 1 that marked the end of the last byte goes in behind
    ret

copy:
    ld a,[hl+]
    ld [de],a
    inc de
    dec b
    jr nz,copy
    ret

.tables
; What HRAM starts as.
first_values:
    ldh [OAM_DMA],a
    ld a,40
sending:
    dec a
    jr nz,sending
    ret
    .word buffer, buffer, buffer+{{ lead }}, {{ "$4000" if banked else "stream" }}
    .byte $80
#if banked
    .byte {{ bank }}
#endif
first_values_end:
.code
