
; Unpacks the stream until the buffer is filled past `goal`. HL is the stream, C its unread bits, DE the buffer.
unpack:
{{ load_word("hl", "source") }}
{{ load_word("de", "write") }}
    ldh a,[bits]
    ld c,a
sequence:
    ldh a,[goal]
    sub e
    ldh a,[goal+1]
    sbc d
    jr c,at_goal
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
    cp {{ escape.NOTHING }}
    jr nc,escape
    cpl
    inc a
    rra                     ; the carry is still set from the comparison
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
    jr nc,this_chunk
    ldh a,[chunk_length]
    add a,l
    ld l,a
    ldh a,[chunk_length+1]
    adc h
    ld h,a
this_chunk:
#endif
    call copy
    pop hl
    jr sequence

at_goal:
{{ store_word("source", "hl") }}
{{ store_word("write", "de") }}
    ld a,c
    ldh [bits],a
    ret

escape:
    jr z,sequence           ; it only parts two runs of literals
#if chunks
    cp {{ escape.NEXT_CHUNK }}
    jr z,new_chunk
#endif
#if banked
    cp {{ escape.NEXT_BANK }}
    jr z,new_bank
#endif
#if loops and shared
    cp {{ escape.LOOP }}
    jr z,to_loop
#endif
#if shared or not loops
    xor a                   ; the end: there is no goal any more
    ldh [goal+1],a
    ret
#endif
#if loops
to_loop:
#if banked
    ldh a,[loop_bank]
    ldh [bank],a
#if shared
    or a
    call nz,select_bank
#else
    call select_bank
#endif
#endif
{{ load_word("hl", "loop_source") }}
    ld c,$80
#endif
#if chunks
new_chunk:
    ld a,e
    sub lo(buffer)
    ld e,a
    ldh [chunk_length],a
    ld a,d
    sbc hi(buffer)
    ld d,a
    ldh [chunk_length+1],a
    ldh a,[goal]
    sub e
    ldh [goal],a
    ldh a,[goal+1]
    sbc d
    ldh [goal+1],a
    ld de,buffer
    jp sequence
#endif
#if banked
new_bank:
    ldh a,[bank]
    inc a
    ldh [bank],a
    call select_bank
    ld hl,$4000
    ld c,$80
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
