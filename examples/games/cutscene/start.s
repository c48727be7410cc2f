; The entry points, and a tune that the timer plays. makebin fills in the rest of the header.
        .globl _play, valley_split

TICKS = 0xC0A0                  ; just past the copy of OAM

        .area _HEADER (ABS)
        .org 0x48               ; the STAT interrupt; the scenes share their handler
        jp valley_split
        .org 0x50
        jp tick
        .org 0x100
        jp start

        .area _CODE
start:  di
        ld sp,#0xE000
        xor a
        ld (TICKS),a
        ldh (0x06),a            ; TMA: the timer overflows 16 times a second
        ld a,#0x80
        ldh (0x16),a            ; NR21: a square wave
        ld a,#0xA2
        ldh (0x17),a            ; NR22: each note fades
        ld a,#4
        ldh (0x07),a            ; TAC
        ldh (0xFF),a            ; IE: only the timer
        ei
        jp _play

; Starts a note on every fourth tick.
tick:   push af
        push hl
        ld hl,#TICKS
        inc (hl)
        ld a,(hl)
        and #3
        jr nz,1$
        ld a,(hl)
        rra
        rra
        and #7
        add a,#<notes
        ld l,a
        ld a,#0
        adc a,#>notes
        ld h,a
        ld a,(hl)
        ldh (0x18),a            ; NR23
        ld a,#0x86
        ldh (0x19),a            ; NR24
1$:     pop hl
        pop af
        reti

; The low byte of each period: C, E, G, A, G, E, D, E.
notes:  .db 0x0B,0x72,0xB2,0xD6,0xB2,0x72,0x42,0x72

        .area _HOME
        .area _DATA
        .area _HRAM
