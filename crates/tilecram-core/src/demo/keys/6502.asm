; Waits for a key to be pressed, or to be held for a while, and gives its action in A.
.scope next_key
.zp scans, 1
        lda #REPEAT_SCANS
        sta scans
held:   jsr scan
        bne wait
        dec scans
        bne held
wait:   jsr scan
        bne wait
        lda keys+2,x
        rts

; Sets Z if a key is down, with X at its entry.
scan:   ldx #10                 ; outlast a bouncing contact
settle: dey
        bne settle
        dex
        bne settle
try:    jsr read_row
        and keys+1,x
        beq found
        inx
        inx
        inx
        cpx #3*KEYS
        bne try
        txa
found:  rts
.end
