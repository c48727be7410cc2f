; Copies `length` bytes from `src` to `dest`.
        ldy #0
byte:   lda (src),y
        sta (dest),y
        iny
        bne test
        inc src+1
        inc dest+1
        dec length+1
test:   cpy length
        bne byte
        lda length+1
        bne byte
        tya                     ; leave src past what was read
        clc
        adc src
        sta src
        bcc done
        inc src+1
done:   rts
