; Everything that the printers must get right, for the 6502.

TEST_WIDTH = 20
TEST_BACK = -20

test_pointer = $20

; Work RAM: 40 bytes.
test_buffer = $0300

test_start:
test_start_loop:
        lda #-20
        ldx #<(test_start_table-1)
        ldy #>(test_start_table+300)
        cpy #test_start_end-test_start_table
        adc #((1+2) << 3) | (%00001010 & 6)
        lda #test_pointer
        sta test_pointer+1
        sta test_pointer+1,x
        lda test_pointer,y
        ldx test_pointer,y
        lda (test_pointer),y
        lda (test_pointer+2-2,x)
        lda 0+((TEST_WIDTH+1)*2)
        lda TEST_WIDTH*100
        lda test_buffer,x
        lda test_start_table-1,x
        lda test_start_loop
        asl a
        bne test_start_loop
        jmp (test_start_vector)

test_start_table:
        db 1,-1,<test_start_loop,>test_start_loop,test_start_end-test_start_table,test_start_table-test_start_end
test_start_vector:
        dw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        db $01,$FF
