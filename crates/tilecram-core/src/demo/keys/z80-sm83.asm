; Waits for a key to be pressed, or to be held for a while, and gives its action in A.
.scope next_key
        ld d,REPEAT_SCANS
held:   call scan
        jr nz,wait
        dec d
        jr nz,held
wait:   call scan
        jr nz,wait
        ld a,[hl]
        ret

; Sets Z if a key is down, with HL at the last byte of its entry.
scan:   ld bc,1000              ; outlast a bouncing contact
settle: dec bc
        ld a,b
        or c
        jr nz,settle
        ld hl,keys-1
        ld e,KEYS
try:    inc hl
        ld a,[hl+]
        call read_row
        and [hl]
        inc hl
        ret z
        dec e
        jr nz,try
        inc e
        ret
.end
