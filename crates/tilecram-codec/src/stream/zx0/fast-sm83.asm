#set long = needs.length > 255
#set near = needs.offset <= 256
; Unpacks a ZX0 stream from HL to DE, with no calls on the common paths. Changes AF, BC, DE and HL.
; C holds the unread bits, then a 1. Numbers are read to A{{ ", and their high byte to B, which is 0 between blocks" if long else "" }}.
; Bits come in pairs that start with a stop bit, so only there can C run out, and its last 1 looks like a stop.
.zp offset, {{ 1 if near else 2 }}      ; the last one, negated
#macro digits(name, is_length=true)
{{ name }}_digit:
    sla c
    rla
#if is_length and long
    rl b
#endif
    sla c
    jr nc,{{ name }}_digit
{{ name }}_stop:
    jr nz,{{ name }}_known
    ld c,[hl]
    inc hl
    rl c
    jr nc,{{ name }}_digit
{{ name }}_known:
#endmacro
#macro length(name)
    ld a,1
    sla c
    jr c,{{ name }}_stop
{{ digits(name) -}}
#endmacro
#macro move_byte()
    ld a,[hl+]
    ld [de],a
    inc de
#endmacro
#macro count_in_b()
#if long
    inc b
    dec b
    call nz,bulk
#endif
    ld b,a
#endmacro
#if needs.first_offset
    ld a,$FF
    ldh [offset],a
#if not near
    ldh [offset+1],a
#endif
#endif
    ld {{ "bc" if long else "c" }},%10000000
literals:
{{ length("literals") -}}
{{ count_in_b() -}}
literal:
{{ move_byte() -}}
    dec b
    jr nz,literal
    sla c
#if needs.repeats
    jr c,new_offset
{{ length("repeat") -}}
#else
    jr new_offset
#endif
copy:
    push hl
    {{ "push af" if long else "ld b,a" }}
    ldh a,[offset]
#if near
    ld l,a
    ld h,$FF
    add hl,de
#else
    add a,e
    ld l,a
    ldh a,[offset+1]
    adc a,d
    ld h,a
#endif
#if long
    pop af
{{ count_in_b() -}}
#endif
    srl b                   ; an odd byte, and then two a turn
    jr nc,pair
{{ move_byte() -}}
    jr z,copied
pair:
{{ move_byte() -}}
{{ move_byte() -}}
    dec b
    jr nz,pair
copied:
    pop hl
    sla c
    jr nc,literals
new_offset:
    ld a,%11111110          ; the complement of 1, since the digits are complemented
    sla c
    jr c,high_stop
{{ digits("high", false) -}}
    inc a
    ret z
    rra
#if not near
    ldh [offset+1],a
#endif
    ld a,[hl+]
    rra                     ; out comes the length's first stop bit
    ldh [offset],a
    ld a,2
    jr c,copy
    dec a
{{ digits("copy") -}}
    inc a
#if long
    jr nz,copy
    inc b
#endif
    jr copy
#if long

; Moves 128 bytes at a time, until A alone counts those that are left.
bulk:
    push af
    push bc
    ld b,64
bulk_pair:
{{ move_byte() -}}
{{ move_byte() -}}
    dec b
    jr nz,bulk_pair
    pop bc
    pop af
    sub 128
    jr nc,bulk
    dec b
    jr nz,bulk
    ret
#endif
