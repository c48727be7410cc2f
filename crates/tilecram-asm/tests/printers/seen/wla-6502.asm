; Everything that the printers must get right, for the 6502.

.define TEST_WIDTH 20
.define TEST_BACK -20

        .ramsection "test_zp" slot "ZEROPAGE"
test_pointer: dsb 2
        .ends

        .ramsection "test_ram" slot "RAM"
test_buffer: dsb 40
        .ends

        .export TEST_WIDTH

        .section "test_image" free

test_start:
test_start_loop:
        lda #-20
        ldx #<(test_start_table-1)
        ldy #>(test_start_table+300)
        cpy #test_start_end-test_start_table
        adc #((1+2) << 3) | (%00001010 & 6)
        lda #test_pointer
        sta.b test_pointer+1
        sta.b test_pointer+1,x
        lda.w test_pointer,y
        ldx.b test_pointer,y
        lda.b (test_pointer),y
        lda.b (test_pointer+2-2,x)
        lda.b 0+((TEST_WIDTH+1)*2)
        lda.w TEST_WIDTH*100
        lda.w test_buffer,x
        lda.w test_start_table-1,x
        lda.w test_start_loop
        asl a
        bne test_start_loop
        jmp.w (test_start_vector)

test_start_table:
        .db 1,-1,<test_start_loop,>test_start_loop,test_start_end-test_start_table,test_start_table-test_start_end
test_start_vector:
        .dw test_start_loop,-20,test_start_end-test_start_table,test_start_table-test_start_end
test_start_end:

        .db $01,$FF

        .ends
