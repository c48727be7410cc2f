; Copies BC bytes from HL to DE.
byte:   ld a,[hl+]
        ld [de],a
        inc de
        dec bc
        ld a,b
        or c
        jr nz,byte
        ret
