
.export split
#if splits
split: ; The STAT interrupt's handler. It comes on the line above a band, and waits for that line to be drawn.
    push af
    push hl
#if guards
    ldh a,[split_line]
    ld hl,LYC
    cp [hl]
    jr z,is_due
    ld [hl],a               ; it also comes some lines early, to keep the game's handlers out of the way
    ld a,FOR_SPLIT
    call hold
    jr split_done
is_due:
#endif
{{ load_word("hl", "band") }}
drawing:
    ldh a,[STAT]
    and 2
    jr nz,drawing
    call set_band
split_done:
    pop hl
    pop af
    reti

; Sets the registers of a band of lines from HL, and asks for the next interrupt. After the last band that is on line
; {{ wrap_line }}, which goes back to the first band if the game has not called `frame`.
set_band:
{{ set_scroll() }}
#if shared
{{ load("stat_interrupt") }}
    or a
    ret z
#endif
    ld a,[hl+]
    ldh [LYC],a
#if guards
    ldh [split_line],a
#endif
    cp {{ wrap_line }}
    jr nz,has_next_band
    ld hl,shown_bands
has_next_band:
{{ store_word("band", "hl") }}
#if not guards
    ret
#else
    jr z,end_split
{{ load("guard_lines") }}
    ld l,a
    ldh a,[split_line]
    sub l
    add a,{{ 64 - 2 }}          ; lines count from 64 here, so that those of VBlank can come before line 0
    ld h,a
    ldh a,[LY]
    cp 144
    jr c,is_drawn_line
    sub 154
is_drawn_line:
    add a,64
    ld l,a
    ld a,h
    cp l
    ld a,FOR_SPLIT
    jr c,hold               ; too near for an early interrupt
    ld a,h
    sub {{ 64 - 2 }}
    jr nc,ask_early
    add a,154
ask_early:
    ldh [LYC],a
end_split:
    ld a,FOR_VBLANK
#endif
#endif
#if guards

FOR_VBLANK = 1
FOR_SPLIT = 2

; Keeps only the reasons in A for holding back the game's interrupts. With none left, turns them on again.
release:
    ld hl,holders
    and [hl]
    ld [hl+],a
    ret nz
    ldh a,[IENABLE]
    or [hl]
    ldh [IENABLE],a
    ld [hl],0
    ret

; Turns the game's interrupts off in IE, for the reason in A. Their requests wait in IF, so none is lost.
hold:
    ld hl,holders
    or [hl]
    ld [hl+],a
    ldh a,[IENABLE]
    or [hl]
    ld [hl],a
{{ load("stat_interrupt") }}
    ldh [IENABLE],a
    ret

end_vblank:
    ei                      ; a split that is near must have its say before the game's VBlank handler
    push hl
    di
    ld a,FOR_SPLIT
    call release
    pop hl
    reti
#endif
