; Everything that the printers must get right, for the SM83.

DEF TEST_WIDTH EQU 20                            ; a comment on a constant
DEF TEST_AREA EQU 60
DEF TEST_BACK EQU -20
DEF TEST_MASK EQU %00001010
DEF TEST_LATER EQU 3

        PUSHS

DEF test_fast EQU $FF80

; Work RAM: 61 bytes.
DEF test_flag EQU $C000
DEF test_buffer EQU $C001                        ; a comment on a variable

        SECTION "test_image", ROM0[$00]

test_start:
test_start_loop:
        ld hl,-20
        ld de,-17
        ld bc,(TEST_WIDTH+1)*2
        ld a,[test_buffer+TEST_AREA-1]
        ld a,[0+((TEST_WIDTH+1)*2)]
        ld b,((1+2) << 3) | (TEST_MASK & 6)
        ld c,-6
        ld d,-10
        ld e,255
        ld h,HIGH(test_start_table+300)
        ld l,LOW(test_start_table+1)
        ld a,test_start_end-test_start_table
        ld hl,sp-20
        ld hl,sp+TEST_LATER
        add sp,-20
        set TEST_LATER-1,[hl]
        ld a,[hl+]
        ldh [test_fast+1],a
        ldh a,[$FF44]
        ld c,LOW(test_fast)
        ld [$FF80],a
        and a,-2
        jr nz,test_start_loop
        jp test_sub_loop
; A comment on a routine.
test_sub:
test_sub_loop:
        jr test_sub_loop                         ; a comment on an instruction

test_start_table:
        db 1,-1,LOW(test_start_loop),HIGH(test_start_loop),test_start_end-test_start_table,test_start_table-test_start_end
        dw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        dw test_start_table

        db $01,$FF

        EXPORT TEST_WIDTH
        EXPORT test_buffer
        EXPORT test_start

DEF test_second EQUS "(test_start_table+1)"

        POPS
