; A Game Boy cartridge that shows french.png, for the manual to translate. It is in tilecram's own assembly syntax, and
; tests/rom/translation.rs adds the data and checks that game.gb is the result.
LCDC = $FF40
LY = $FF44
BGP = $FF47

        di
wait:   ldh a,[LY]
        cp 144
        jr nz,wait
        xor a
        ldh [LCDC],a

; The tiles are in rle-konami.
        ld de,tiles
        ld hl,$8000
packet: ld a,[de]
        inc de
        cp $FF
        jr z,unpacked
        ld b,a
        bit 7,b
        jr nz,copy
        ld a,[de]
        inc de
run:    ld [hl+],a
        dec b
        jr nz,run
        jr packet
copy:   res 7,b
literal: ld a,[de]
        inc de
        ld [hl+],a
        dec b
        jr nz,literal
        jr packet

; The map is 18 rows of 20 bytes.
unpacked: ld de,map
        ld hl,$9800
row:    ld b,20
cell:   ld a,[de]
        inc de
        ld [hl+],a
        dec b
        jr nz,cell
        ld c,12
        add hl,bc
        ld a,h
        cp $9A
        jr nz,row
        ld a,l
        cp $40
        jr nz,row

        ld a,%11100100
        ldh [BGP],a
        ld a,$91
        ldh [LCDC],a
rest:   jr rest
