; Everything that the printers must get right, for the Z80.

.define TEST_WIDTH 20                            ; a comment on a constant
.define TEST_AREA 60
.define TEST_BACK -20
.define TEST_MASK %00001010
.define TEST_LATER 3

        .ramsection "test_ram" slot "RAM"
test_flag: dsb 1
test_buffer: dsb 60                              ; a comment on a variable
        .ends

        .export TEST_WIDTH

        .section "test_image" free

test_start:
test_start_loop:
        ld hl,-20
        ld de,-17
        ld bc,0+((TEST_WIDTH+1)*2)
        ld a,(test_buffer+TEST_AREA-1)
        ld a,(0+((TEST_WIDTH+1)*2))
        ld b,0+(((1+2) << 3) | (TEST_MASK & 6))
        ld c,-6
        ld c,6
        ld d,-10
        ld e,255
        ld h,>(test_start_table+300)
        ld l,<(test_start_table+1)
        ld a,test_start_end-test_start_table
        ld (ix-20),TEST_WIDTH
        ld a,(ix-1)
        ld b,(ix+(TEST_WIDTH*2))
        set TEST_LATER-1,(ix+0)
        and -2
        ld hl,test_start_Loop
test_start_Loop:
        djnz test_start_loop
        jp test_sub_loop
; A comment on a routine.
test_sub:
test_sub_loop:
        jr test_sub_loop                         ; a comment on an instruction

test_start_table:
        .db 1,-1,<test_start_loop,>test_start_loop,test_start_end-test_start_table,test_start_table-test_start_end
        .dw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        .dw test_start_table

        .db $01,$FF

        .ends

.define test_second test_start_table+1
        .export test_second
