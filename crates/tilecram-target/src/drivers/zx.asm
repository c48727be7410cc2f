        di
        ld sp,0
        xor a
        out ($FE),a             ; a black border
        jp main

read_row:
        in a,($FE)
        ret

send:   ldir
seek:
hide:
show:   ret

keys:   .byte $DF,2,LEFT, $DF,1,RIGHT, $FB,1,UP, $FD,1,DOWN     ; O P Q A
        .byte $F7,16,LEFT, $EF,4,RIGHT, $EF,8,UP, $EF,16,DOWN   ; 5 8 7 6, the cursor keys
        .byte $7F,1,NEXT                                        ; Space
keys_end:
