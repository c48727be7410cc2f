; Everything that the printers must get right, for the Z80.

TEST_WIDTH equ 20                                ; a comment on a constant
TEST_AREA equ 60
TEST_BACK equ -20
TEST_MASK equ %00001010
TEST_LATER equ 3

; Work RAM: 61 bytes.
test_flag equ #C000
test_buffer equ #C001                            ; a comment on a variable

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
        ld h,0+((test_start_table+300) >> 8)
        ld l,0+((test_start_table+1) & 255)
        ld a,test_start_end-test_start_table
        ld (ix-20),TEST_WIDTH
        ld a,(ix-1)
        ld b,(ix+(TEST_WIDTH*2))
        set TEST_LATER-1,(ix+0)
        and -2
        ld hl,test_start_Loop_
test_start_Loop_:
        djnz test_start_loop
        jp test_sub_loop
; A comment on a routine.
test_sub:
test_sub_loop:
        jr test_sub_loop                         ; a comment on an instruction

test_start_table:
        db 1,-1,test_start_loop & 255,test_start_loop >> 8,test_start_end-test_start_table,test_start_table-test_start_end
        dw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        dw test_start_table

        db #01,#FF

test_second equ test_start_table+1
