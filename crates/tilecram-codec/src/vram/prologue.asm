#if chip == "nes"
VRAM_STATUS = $2002
VRAM_ADDRESS = $2006
VRAM_DATA = $2007
    bit VRAM_STATUS         ; the next write of an address is its high byte
#if sets_address
    lda dest+1
    sta VRAM_ADDRESS
    lda dest
    sta VRAM_ADDRESS
#endif
#else
VRAM_DATA = {{ data }}
VRAM_ADDRESS = {{ address }}
    set 6,d                 ; marks an address as one to write to
#if sets_address
    ld a,e
    out (VRAM_ADDRESS),a
    ld a,d
    out (VRAM_ADDRESS),a
#endif
#endif
