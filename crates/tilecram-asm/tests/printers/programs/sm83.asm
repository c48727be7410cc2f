; Everything that the printers must get right, for the SM83.

WIDTH = 20                      ; a comment on a constant
AREA = WIDTH * LATER
BACK = -WIDTH
MASK = %1010
second = start_table + 1
    .export start, WIDTH, buffer, second
    .zp fast, 2
    .ram flag, 1
    .ram buffer, AREA           ; a comment on a variable

.scope start
loop:
    ld hl,BACK
    ld de,-WIDTH + 3
    ld bc,(WIDTH + 1) * 2
    ld a,[buffer + AREA - 1]
    ld a,[(WIDTH + 1) * 2]
    ld b,1 + 2 << 3 | MASK & 6
    ld c,BACK / 3
    ld d,BACK >> 1
    ld e,hi(BACK)
    ld h,hi(table + 300)
    ld l,lo(second)
    ld a,end - table
    ld hl,sp + BACK
    ld hl,sp + LATER
    add sp,BACK
    set LATER - 1,[hl]
    ld a,[hli]
    ldh [fast + 1],a
    ldh a,[$FF44]
    ld c,lo(fast)
    ld [$FF80],a
    and -2
    jr nz,loop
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
