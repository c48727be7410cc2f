; The destination is an address in video RAM. Call with the display off, and while no interrupt uses the video chip.
#if chip == "nes"
; Bit 2 of PPUCTRL must be clear, and no DPCM sample playing. Set the scroll again afterwards.
#elif chip == "tms9918"
; The BIOS's interrupt does use it, so put di before the call and ei after.
#else
; Reading the VDP's status counts, so put di before the call and ei after.
#endif
