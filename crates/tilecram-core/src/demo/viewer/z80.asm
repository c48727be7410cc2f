viewer:
#if unpacked
        ld de,unpacked
        call art_decode
#endif
        ld hl,setup
        call load
#for address in unpacked_at
        ld de,{{ address }}
        call art_decode
#endfor
        ld hl,view0
enter:  ld de,links
        ld bc,VIEW_BYTES
        ldir
#if drawing
        ld hl,(window)
        ld bc,WINDOW_BYTES
        ldir
        ld hl,(screen)
        ld a,l
#if drawing.access == "whole"
        ld de,buffer
        call map_decode
#else
        call map_open
skip:   ld hl,(skipped)         ; strips before the window are decoded and dropped
        ld a,h
        or l
        ld de,buffer
        jr z,keep
        dec hl
        ld (skipped),hl
        call map_next
        jr skip
keep:   push de
        call map_next
        pop de
        ld hl,(strip)
        add hl,de
        ex de,hl
        ld hl,kept
        dec (hl)
        jr nz,keep
#endif
#endif
        call hide
        ld hl,(loads)
        call load
#if drawing
        call draw
#endif
        call show
held:   call scan
        jr z,held
wait:   call scan
        jr nz,wait
        ld l,(hl)
        ld h,0
        ld de,links
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        jr nz,enter
        jr wait

; Sets Z if a key is down, with HL at the last byte of its entry.
scan:   ld bc,1000              ; outlast a bouncing contact
settle: dec bc
        ld a,b
        or c
        jr nz,settle
        ld hl,keys-1
        ld e,KEYS
try:    inc hl
        ld a,(hl)
        call read_row
        inc hl
        and (hl)
        inc hl
        ret z
        dec e
        jr nz,try
        inc e
        ret

; Carries out the list of loads at HL.
load:   ld de,length
        ld bc,LOAD_BYTES
        ldir
        ld bc,(length)
        ld a,b
        or c
        ret z
        push hl
again:  ld de,(address)
        ld hl,(address_step)
        add hl,de
        ld (address),hl
        call seek
        ld hl,(source)
        push hl
        ld bc,(source_step)
        add hl,bc
        ld (source),hl
        pop hl
        ld bc,(length)
        call send
        ld hl,times
        dec (hl)
        jr nz,again
        pop hl
        jr load

#if drawing
draw:   ld ix,lines
row:    ld hl,0
line:   ld (offset),hl
        ld e,(ix+0)
        ld d,(ix+1)
        inc ix
        inc ix
        call seek
        ld hl,(first)
        ld a,(columns)
        ld b,a
cell:   push bc
        push hl
        ld l,(hl)
        ld h,0
        add hl,hl
        ld bc,(pictures)
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld bc,(offset)
        add hl,bc
        ld bc,RUN
        call send
        pop hl
        ld bc,(step)
        add hl,bc
        pop bc
        djnz cell
        ld hl,(offset)
        ld bc,RUN
        add hl,bc
        ld bc,PICTURE_BYTES
        sbc hl,bc
        add hl,bc               ; leaves Z alone
        jr nz,line
        ld hl,(first)
        ld bc,(stride)
        add hl,bc
        ld (first),hl
        ld hl,rows
        dec (hl)
        jr nz,row
        ret
#endif
