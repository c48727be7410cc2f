; Copies BC bytes from HL to DE.
        ldir
        ret
