#macro ask()
#if fast
    ld a,[hl]
    sub 4
    ld [hl],a
    call c,refill
#else
    call ask
#endif
#endmacro

; D and E are a row's two planes. Guesses leave them at the top as pixels enter at the bottom, and the planes change places.
    ld d,b
    ld e,b
tile:
    ld l,{{ ended }}
    call ask
    ld b,a
    ld l,49                 ; are the guesses from the tile before?
    call ask
    pop hl                  ; the destination
    rr b
    ret c
    and 1                   ; the top three bits count the rows
row:
    push af
    push hl
    rra
    jr nc,guessed
    ld de,-16
    add hl,de
    ld e,[hl]
    inc hl
    ld d,[hl]
guessed:
    ld h,hi(pages+255)
    ld l,0
    ld b,9
right:
    ld a,l
    and 3
shift:                      ; A is a pixel, + 4 if it was guessed wrongly
    ld l,a
    rra
    rl d
    rl l
    rra
    rl e
    rl l
    dec b
    jr z,row_done
{{ ask() -}}
    rra
    jr nc,right
    set 4,l
wrong:
    ld a,l
    add a,17                ; the next colour, and the next try's contexts
    ld l,a
    cp 67
    jr nc,known
{{ ask() -}}
    rra
    jr c,wrong
known:
    ld a,l
    and 3
    or 4
    jr shift
row_done:
    pop hl
    ld a,d
    ld [hl+],a
    ld [hl],e
    inc hl
    ld d,e
    ld e,a
    pop af
    add a,32
    jr nc,row
    push hl
    ld h,hi(pages+255)
    jr tile
