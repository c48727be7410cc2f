; Unpacks a ZX0 stream from HL to {{ "video RAM at DE" if port else "DE" }}. Changes AF, BC, DE and HL.
; A holds the unread bits, then a 1.
#if needs.repeats
; The top of the stack is where a repeat would copy from. It moves on with every byte written.
#endif
#set long = needs.length > 255
#macro count_down()
#if long
    dec bc
    ld a,b
    or c
#else
    dec c
#endif
#endmacro
#macro copy()
#if port
    res 6,h                 ; marks an address as one to read from
    push af
copy_byte:
#if moves
    call seek
    in a,(VRAM_DATA)
    call put
#else
    ld a,l
    out (VRAM_ADDRESS),a
    ld a,h
    out (VRAM_ADDRESS),a
    inc hl                  ; here, it also gives the chip time
    in a,(VRAM_DATA)
    push af
    ld a,e
    out (VRAM_ADDRESS),a
    ld a,d
    out (VRAM_ADDRESS),a
    pop af
    out (VRAM_DATA),a
    inc de
{{ count_down() -}}
#endif
    jr nz,copy_byte
    pop af
#else
    ldir
#endif
#endmacro
#if needs.first_offset
    dec de
    push de
    inc de
#elif needs.repeats
    push de
#endif
    ld a,%01000000          ; the flag that the first block lacks
literals:
    call block
#if needs.repeats
    ex (sp),hl
    add hl,bc
    ex (sp),hl
#endif
#if port
    push af
literal:
    ld a,(hl)
#if moves
    call put
#else
    out (VRAM_DATA),a
    inc hl
    inc de
{{ count_down() -}}
#endif
    jr nz,literal
    pop af
#else
    ldir
#endif
#if needs.repeats
    call block
    ex (sp),hl
copy:
{{ copy() -}}
    ex (sp),hl
#endif
    jr literals

; Returns a block's length in BC. A block with a new offset is dealt with here, and does not return.
block:
    ld bc,1
    add a,a
    jr nc,shift
#if needs.offset <= 128
    call stop_bit
    dec c                   ; the high part is 1, but for the end
#endif
    pop bc
#if needs.repeats
    pop bc
#endif
#if needs.offset <= 128
    ret nz
#else
    ld c,%11111110          ; the complement of 1, since the digits are complemented
    call stop_bit
    inc c
    ret z
#endif
    push hl
    ld l,(hl)
#if needs.offset <= 128
    ld h,$FF
#else
    ld h,c
    rr h
#endif
    rr l                    ; HL is minus the offset, and the carry is the length's first stop bit
    ex (sp),hl
    inc hl
    ld bc,1
    call nc,digit
    inc bc
    ex (sp),hl
    add hl,de
#if needs.repeats
    jr copy
#else
{{ copy() -}}
    pop hl
    jr literals
#endif

; Adds digits to {{ "BC" if long else "C" }}, and returns with the carry set. Bits come in pairs that start with a stop bit, so
; only there can A run out, and its last 1 looks like a stop.
digit:
    add a,a
    rl c
#if long
    rl b
#endif
stop_bit:
    or a
shift:
    adc a,a                 ; after a fetch, this also puts the 1 in behind the new bits
    jr nc,digit
    ret nz
    ld a,(hl)
    inc hl
    jr shift
#if moves

; Writes A, steps on, and returns Z after the last byte.
put:
    push af
    ex de,hl
    call seek
    ex de,hl
    pop af
    out (VRAM_DATA),a
    inc hl
    inc de
{{ count_down() -}}
    ret

; Sends the address in HL, moved to where the hardware wants that byte of the tile.
seek:
    push hl
    ld a,l
    and {{ moves|length - 1 }}
    add a,lo(moves)
    ld l,a
    adc a,hi(moves)
    sub l
    ld h,a
    ld a,(hl)
    pop hl
    xor l
    out (VRAM_ADDRESS),a
    ld a,h
    out (VRAM_ADDRESS),a
    ret
moves:
    .byte {{ moves|join(",") }}
#endif
