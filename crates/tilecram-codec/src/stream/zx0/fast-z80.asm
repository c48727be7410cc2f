; Unpacks a ZX0 stream from HL to DE, with no calls. Changes AF, BC, DE and HL.
; HL is where a repeat would copy from, and the stream waits on the stack. A holds the unread bits, then a 1.
; Bits come in pairs that start with a stop bit, so only there can A run out, and its last 1 looks like a stop.
#macro digits(name, is_length=true)
{{ name }}_digit:
    add a,a
    rl c
#if is_length and needs.length > 255
    rl b
#endif
    add a,a
    jr nc,{{ name }}_digit
{{ name }}_stop:
    jr nz,{{ name }}_known
    ex (sp),hl
    ld a,(hl)
    inc hl
    ex (sp),hl
    rla
    jr nc,{{ name }}_digit
{{ name }}_known:
#endmacro
#macro length(name)
    inc c                   ; from the 0 that ldir left
    add a,a
    jr c,{{ name }}_stop
{{ digits(name) -}}
#endmacro
    push hl
#if needs.first_offset
    ld h,d
    ld l,e
    dec hl
#endif
    ld bc,0
    ld a,%10000000
literals:
{{ length("literals") -}}
    add hl,bc
    ex (sp),hl
    ldir
    ex (sp),hl
    add a,a
#if needs.repeats
    jr c,new_offset
{{ length("repeat") -}}
    ldir
    add a,a
    jr nc,literals
#endif
new_offset:
    ld c,%11111110          ; the complement of 1, since the digits are complemented
    add a,a
    jr c,high_stop
{{ digits("high", false) -}}
    pop hl
    inc c
    ret z
    ld b,(hl)
    inc hl
    push hl
    ld h,c
    ld l,b
    rr h
    rr l                    ; HL is minus the offset, and the carry is the length's first stop bit
    ld bc,1
    jr c,copy_known
{{ digits("copy") -}}
    add hl,de
    inc bc
    ldir
    add a,a
    jr c,new_offset
    jp literals
