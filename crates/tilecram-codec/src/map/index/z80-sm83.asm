#if index == "pointers"
; Look up the screen's stream.
#if owners|length > 256 and cpu == "z80"
        add hl,hl
        ld bc,pointers
        add hl,bc
#elif owners|length > 256
        ld hl,pointers
        add hl,de
        add hl,de
        ld d,b                  ; the destination came in BC
        ld e,c
#else
        ld hl,pointers
        ld c,a
        ld b,0
        add hl,bc
        add hl,bc
#endif
        ld a,[hl+]
        ld h,[hl]
        ld l,a
.index
pointers:
#for owner in owners
        .word screen_{{ owner }}
#endfor
#elif index == "lengths"
#for screen, twin in aliases
        cp {{ screen }}         ; this screen is the same as an earlier one
        jr nz,not_{{ screen }}
        ld a,{{ twin }}
not_{{ screen }}:
#endfor
; Skip the streams before the screen's own. Each follows a byte that gives its length{{ ", halved" if unit == 2 else "" }}.
        ld hl,screen_0
        ld bc,0
skip:
#for _ in range(unit)
        add hl,bc
#endfor
        ld c,[hl]
        inc hl
        sub 1
        jr nc,skip
#elif owners|max == 0
        ld hl,screen_0
#else
; Every stream is as long as the first.
        ld hl,screen_0-{{ lengths[0] }}
        ld bc,{{ lengths[0] }}
skip:   add hl,bc
        sub 1
        jr nc,skip
#endif
