; A scene for the {{ "Game Boy Color" if colour else "Game Boy" }}, and its player. Made by tilecram; the code is under 0BSD.
;
; Call `start` once, `frame` once a frame until it returns 0, and then `finish`. All three change AF, BC, DE and HL.
; `start` and `frame` turn interrupts on. The player runs from ROM, and never holds interrupts off for long.
#if splits
; The game's STAT interrupt, at $0048, must jump to `split` while the scene plays.
#endif
#if banked
; The player belongs in bank 0. It selects banks by writing to $2000, and does not put the game's bank back.
#endif
;
; The stream is unpacked a little ahead into a buffer, where each frame is a packet: a byte of flags, and the lists
; that they announce.

FRAMES = {{ frames }} ; the length of the scene
.export FRAMES

P1 = $FF00
IFLAGS = $FF0F
LCDC = $FF40
STAT = $FF41
SCY = $FF42
SCX = $FF43
LY = $FF44
LYC = $FF45
OAM_DMA = $FF46
BGP = $FF47
WY = $FF4A
WX = $FF4B
#if colour
KEY1 = $FF4D
VBK = $FF4F
HDMA = $FF51
BCPS = $FF68
OCPS = $FF6A
#endif
IENABLE = $FFFF
ROM_BANK = $2000

.ram registers, {{ register_bytes }} ; {{ "WY, WX and two spare; then " if window else "" }}SCY, SCX, LCDC and LYC for each band of lines
.ram buffer, {{ buffer }}
.zp send_sprites, 8         ; the routine that waits for OAM DMA
.zp read, 2                 ; the next packet
.zp write, 2                ; the next byte to unpack
.zp goal, 2                 ; unpacking goes on until it is past here
.zp source, 2               ; the next byte of the stream
.zp bits, 1                 ; its unread bits, then a 1
#if banked
.zp bank, 1
#endif
.zp offset, 2               ; the last copy's distance, negated
#if chunks
.zp lap, 2                  ; how much of the buffer was filled before it last started again
#endif
#if splits
.zp band, 2                 ; the registers of the next band
#endif
.zp flags, 1
.zp page, 1

.code
.export start
start: ; Loads the first picture with the LCD off. A is the high byte of the game's copy of OAM.
    ldh [page],a
    ldh a,[LCDC]
    add a,a
    call c,vblank
    di
    xor a
    ldh [LCDC],a
#if colour
    ldh a,[KEY1]
    add a,a
    jr c,is_fast
    ldh a,[IENABLE]         ; `stop` needs interrupts and buttons out of the way
    ld b,a
    xor a
    ldh [IENABLE],a
    ld a,$31
    ldh [P1],a
    ldh [KEY1],a
    stop
    ld a,b
    ldh [IENABLE],a
is_fast:
#endif
#if splits
    call finish             ; in case the last scene has not been finished
#endif
    ei
#if sprite_bytes
    ldh a,[page]
    ld h,a
    ld l,0
    ld b,{{ sprite_bytes }}
    call clear
#endif
    ld hl,registers
    ld b,{{ register_bytes }}
    call clear
#if colour
    inc a
    call clear_maps
#endif
    call clear_maps
    ld hl,first_values
    ld c,lo(send_sprites)
    ld b,first_values_end - first_values
set_up:
    ld a,[hl+]
    ldh [c],a
    inc c
    dec b
    jr nz,set_up
    call unpack
    ld a,{{ preloads }}
preload:
    push af
    call packet
    pop af
    dec a
    jr nz,preload
#if splits
    dec a
    ldh [LYC],a             ; no line yet
    ld a,$40
    ldh [STAT],a
    ld hl,IFLAGS
    res 1,[hl]
    ld l,lo(IENABLE)
    set 1,[hl]
#endif
    ld a,$80                ; the LCD does not show the first picture that it draws
    ldh [LCDC],a
    reti

clear_maps:
#if colour
    ldh [VBK],a
#endif
    ld hl,$9800
clear_page:
    call clear
    bit 5,h
    jr z,clear_page
    ret

; Clears B bytes from HL, or 256 if B is 0. Leaves A and B at 0.
clear:
    xor a
clear_byte:
    ld [hl+],a
    dec b
    jr nz,clear_byte
    ret

; Returns on line 144 or 145 with interrupts off. They stay off from line 143, so that the game's VBlank handler
; runs after the work that needs VBlank, and not before.
vblank:
    ei
    nop
last_line:
    di
    ldh a,[LY]
    cp 143
    jr z,last_line
    and $FE
    cp 144
    jr nz,vblank
    ret

.export finish
finish: ; Hands the LCD back to the game.
#if splits
    ld hl,IENABLE
    res 1,[hl]
#endif
    ret

.export frame
frame: ; Waits for line 144 or 145, and shows the next frame. A is 0 if the scene had ended: its last picture stays.
    call vblank
    ldh a,[page]
    call send_sprites
    call packet
leave:
    ldh a,[LY]              ; so that the next call cannot take this VBlank for another
    and $FE
    cp 144
    jr z,leave
    ldh a,[flags]
    cpl
    and {{ flag.ENDED }}
    reti

packet:
    ldh a,[read]
    ld l,a
    ldh a,[read+1]
    ld h,a
    push hl
    ld a,[hl+]
    ldh [flags],a
    and {{ flag.REGISTERS }}
    ld de,registers
    call nz,adjust
    push hl
    ld hl,registers
#if window
    ld a,[hl+]
    ldh [WY],a
    ld a,[hl+]
    ldh [WX],a
    inc hl
    inc hl
#endif
    call set_band
    pop hl
    ldh a,[flags]
    and {{ flag.COLOURS }}
    call nz,colours
    ldh a,[flags]
    and {{ flag.RUNS }}
    call nz,runs
    ei
#if sprites
    ldh a,[page]            ; these are for the next frame
    ld d,a
    ld e,0
    ldh a,[flags]
    and {{ flag.SPRITES }}
    call nz,adjust
#endif
    pop de
    ldh a,[flags]
    and {{ flag.ENDED }}
    ret nz
    ld a,l                  ; unpack as many bytes as were used
    sub e
    ld e,a
    ld a,h
    sbc d
    ld d,a
    ldh a,[goal]
    add a,e
    ldh [goal],a
    ldh a,[goal+1]
    adc d
    ldh [goal+1],a
#if chunks
    ldh a,[flags]
    and {{ flag.LAST_OF_CHUNK }}
    jr z,same_lap
    ld hl,buffer
same_lap:
#endif
    ld a,l
    ldh [read],a
    ld a,h
    ldh [read+1],a
