; Everything that the printers must get right, for the Z80.

WIDTH = 20                      ; a comment on a constant
AREA = WIDTH * LATER
BACK = -WIDTH
MASK = %1010
second = start_table + 1
    .export start, WIDTH, buffer, second
    .ram flag, 1
    .ram buffer, AREA           ; a comment on a variable

.scope start
loop:
    ld hl,BACK
    ld de,-WIDTH + 3
    ld bc,(WIDTH + 1) * 2
    ld a,(buffer + AREA - 1)
    ld a,((WIDTH + 1) * 2)
    ld b,1 + 2 << 3 | MASK & 6
    ld c,BACK / 3
    ld c,WIDTH / 3
    ld d,BACK >> 1
    ld e,hi(BACK)
    ld h,hi(table + 300)
    ld l,lo(second)
    ld a,end - table
    ld (ix + BACK),WIDTH
    ld a,(ix - 2 + 1)
    ld b,(ix + WIDTH * 2)
    set LATER - 1,(ix)
    and -2
    ld hl,Loop
Loop:
    djnz loop
    .tables
table: .byte 1, -1, lo(loop), hi(loop), end - table, table - end
    .word loop, BACK, end - table, table - end
end:
    .code
    jp sub_loop
.end

    .data
    .byte $01,$FF
    .index
    .word start_table
    .code
; A comment on a routine.
.scope sub
loop: jr loop                   ; a comment on an instruction
.end
LATER = 3
