
; The player. The stream is unpacked a little ahead into a buffer, where each frame is a packet: a byte of flags, and
; the lists that they announce.

P1 = $FF00
IFLAGS = $FF0F
LCDC = $FF40
STAT = $FF41
SCY = $FF42
SCX = $FF43
LY = $FF44
LYC = $FF45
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

.ram registers, {{ 4 * (bands + window) }} ; the next frame's {{ "WY, WX and two spare; then " if window else "" }}SCY, SCX, LCDC and LYC for each band of lines
#if splits
.ram shown_bands, {{ 4 * bands }} ; this frame's
#endif
.ram buffer, {{ buffer }}
.zp send_sprites, 8         ; the routine that waits for OAM DMA
.zp read, 2                 ; the next packet
.zp write, 2                ; the next byte to unpack
.zp goal, 2                 ; unpacking goes on until it is past here
.zp source, 2               ; the next byte of the stream
.zp bits, 1                 ; its unread bits, then a 1
#if banked
.zp bank, 1                 ; its bank{{ ", or 0 if it is wherever the scene is" if shared else "" }}
#endif
#if loops
.zp loop_source, 2
#if banked
.zp loop_bank, 1
#endif
#endif
#if guards
.zp holders, 1              ; a bit for each reason to hold back the game's interrupts
.zp held, 1                 ; the bits of IE that have been turned off
#endif
#if shared
#for name in settings
.zp {{ name }}, 1
#endfor
#endif
.zp offset, 2               ; the last copy's distance, negated
#if chunks
.zp chunk_length, 2         ; how much of the buffer was filled before it last started again
#endif
.zp lists, 2                ; the part of the next packet that waits for its frame
.zp flags, 1                ; the next packet's
.zp page, 1
.zp paused, 1               ; 1 if it is, or $80 while there is no picture to pause on
#if splits
.zp band, 2                 ; the registers of the next band
#if guards
.zp split_line, 1           ; the line above that band
#endif
#endif
#if cues
.zp unread_cue, 1
#endif
#if banked
.zp bank_variable, 2        ; the address of the byte that says which bank is selected
.zp game_bank, 1
.zp own_bank_variable, 1
#endif

.code
#if shared
.export load_scene, load_banked_scene, buffer
load_scene: ; Not for the game: a scene's `start` comes here, with HL at its first values.
#else
.export start, start_banked
start: ; Loads the first picture with the LCD off. A is the high byte of the game's copy of OAM.
#endif
#if banked
    ld b,a
    ld de,own_bank_variable
    ld a,1
    ld [de],a
    ld a,b
#endif
#if shared
load_banked_scene: ; Not for the game: the same for `start_banked`.
#else
start_banked: ; The same, and DE points to the byte in which the game notes the ROM bank that is selected.
#endif
    ldh [page],a
#if banked
{{ store_word("bank_variable", "de") }}
#endif
    call lcd_off
#if colour
    ldh a,[KEY1]
    add a,a
    jr c,is_fast
    ld c,lo(IENABLE)        ; `stop` needs interrupts and buttons out of the way
    ldh a,[c]
    ld b,a
    xor a
    ldh [c],a
    ld a,$31
    ldh [P1],a
    ldh [KEY1],a
    stop
    ld a,b
    ldh [c],a
is_fast:
#endif
    ei
#if not shared
    ld hl,first_values
#endif
    ld de,send_sprites
    ld b,offset - send_sprites
    call copy
#if cues
    xor a
    ldh [unread_cue],a
#endif
    ld hl,registers
    ld b,{{ 4 * (bands + window) }}
    call clear
#if shared or scene.sprite_bytes
    ldh a,[page]
    ld h,a
    ld l,b
{{ load_b("sprite_bytes") }}
#if shared
    or a
    call nz,clear
#else
    call clear
#endif
#endif
#if banked
    call save_bank
#endif
    call prepare
fast_forward:
    ldh a,[flags]
    and {{ flag.CUE + flag.ENDED }}
    jr nz,lcd_on
    call packet
    jr fast_forward
lcd_on:
#if splits
#if shared
{{ load("stat_interrupt") }}
    or a
    jr z,no_splits
#endif
    di
    ld a,$FF
    ldh [LYC],a             ; no line yet
    ld a,$40
    ldh [STAT],a
    ld hl,IFLAGS
    res 1,[hl]
    ld l,lo(IENABLE)
    set 1,[hl]
no_splits:
#endif
    ld a,$80
    ldh [paused],a
    ldh [LCDC],a            ; the LCD does not show the first picture that it draws
#if not splits
split: ; This scene has one band of lines, so it never turns the STAT interrupt on.
#endif
    reti

.export skip
skip: ; Goes on, with the LCD off, until the next frame is a cue, the start of the loop or the end.
    call resume
    call lcd_off
    jr fast_forward

; Returns with interrupts off.
lcd_off:
    ldh a,[LCDC]
    add a,a
    call c,vblank
    di
    xor a
    ldh [LCDC],a
    ret

; Clears B bytes from HL, and leaves B at 0.
clear:
    xor a
clear_byte:
    ld [hl+],a
    dec b
    jr nz,clear_byte
#if splits
    ret
#endif

.export finish
finish: ; Hands the LCD back to the game.
#if guards and splits
    di
    xor a
    call release
#if shared
{{ load("stat_interrupt") }}
#else
    ld a,2
#endif
    cpl
    ld hl,IENABLE
    and [hl]
    ld [hl],a
    reti
#else
#if splits
    ld hl,IENABLE
    res 1,[hl]
#endif
    ret
#endif
#if cues

.export cue
cue: ; A is the last cue that the scene has reached, or 0 if that has been read already.
    ld hl,unread_cue
    ld a,[hl]
    ld [hl],0
    ret
#endif
#if banked

save_bank:
    push hl
{{ load_word("hl", "bank_variable") }}
    ld a,[hl]
    ldh [game_bank],a
    pop hl
    ret

; Selects bank A. The game's variable is set first, so that an interrupt handler which puts that bank back does no harm.
select_bank:
    push hl
    push af
{{ load_word("hl", "bank_variable") }}
    pop af
    ld [hl],a
    ld [ROM_BANK],a
    pop hl
    ret
#endif
