; Everything that the printers must get right, for the Z80.

defc TEST_WIDTH = 20                             ; a comment on a constant
defc TEST_AREA = 60
defc TEST_BACK = -20
defc TEST_MASK = %00001010
defc TEST_LATER = 3

        SECTION bss_user
test_flag: defs 1
test_buffer: defs 60                             ; a comment on a variable

        PUBLIC TEST_WIDTH
        PUBLIC test_second
        PUBLIC test_buffer
        PUBLIC test_start

        SECTION code_user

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
        ld h,0+(((test_start_table+300) >> 8) & 255)
        ld l,0+((test_start_table+1) & 255)
        ld a,test_start_end-test_start_table
        ld (ix-20),TEST_WIDTH
        ld a,(ix-1)
        ld b,(ix+40)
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
        defb 1,-1,test_start_loop & 255,(test_start_loop >> 8) & 255,test_start_end-test_start_table,test_start_table-test_start_end
        defw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        defw test_start_table

        defb $01,$FF

defc test_second = test_start_table+1
