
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

.export frame
frame: ; Waits for line 144 or 145, and shows the next frame. A is 0 if the scene had ended: its last picture stays.
#if guards
    ei                      ; a handler that began any later than this loop could run into VBlank
    nop
    di
{{ load_b("guard_lines") }}
    ldh a,[LY]
    ld c,a
    cp 146
    jr nc,frame
    add a,b
    cp 143
    jr c,frame
    ld a,FOR_VBLANK
    call hold
    ld a,c
    cp 144
    call c,vblank
#else
    call vblank
#endif
    ldh a,[page]
    call send_sprites
    ldh a,[paused]
    rra
    jr c,same_registers
    ld hl,registers
#if window
    ld a,[hl+]
    ldh [WY],a
    ld a,[hl+]
    ldh [WX],a
    inc hl
    inc hl
#endif
#if not splits
{{ set_scroll() }}
same_registers:
#else
    ld de,shown_bands
#if bands > 8
{{ load_b("band_count") }}
copy_band:
#for byte in range(4)
    ld a,[hl+]
    ld [de],a
    inc de
#endfor
    dec b
    jr nz,copy_band
#else
    ld b,{{ 4 * bands }}
    call copy
#endif
same_registers:
    ld hl,shown_bands
    call set_band
#endif
    ldh a,[paused]
    and 1
    ldh [paused],a
    jr nz,leave
    ldh a,[flags]
    cpl
    and {{ flag.ENDED }}
    push af
    call nz,packet
    pop af
leave:
    ld b,a
#if guards
    call end_vblank
#endif
leave_vblank:
    ldh a,[LY]              ; so that the next call cannot take this VBlank for another
    and $FE
    cp 144
    jr z,leave_vblank
    ld a,b
    reti

; Does what the next packet has for its own frame, and moves on.
packet:
{{ load_word("hl", "lists") }}
    ldh a,[flags]
    and {{ flag.COLOURS }}
    call nz,colours
#if banked
    call save_bank
#endif
#if guards
    ldh a,[flags]
    and {{ flag.URGENT_RUNS }}
    call nz,runs
    call end_vblank
#endif
    ldh a,[flags]
    and {{ flag.RUNS }}
    call nz,runs
    ei
#if cues
    ldh a,[flags]
    and {{ flag.CUE }}
    jr z,no_cue
    ld a,[hl+]
    ldh [unread_cue],a
no_cue:
#endif
    ld d,h                  ; unpack as many bytes as were used
    ld e,l
    ld hl,read
    ld a,e
    sub [hl]
    ld c,a
    inc l
    ld a,d
    sbc [hl]
    ld b,a
#if chunks
    ldh a,[flags]
    and {{ flag.LAST_OF_CHUNK }}
    jr z,same_chunk
    ld de,buffer
same_chunk:
#endif
    ld [hl],d
    dec l
    ld [hl],e
    ld l,lo(goal)
    ld a,c
    add a,[hl]
    ld [hl+],a
    ld a,b
    adc [hl]
    ld [hl],a
; Unpacks the next packet, and makes its changes to the copies of OAM and the registers.
prepare:
#if banked
    ldh a,[bank]
#if shared
    or a
    call nz,select_bank
    call unpack
    ldh a,[bank]
    or a
    ldh a,[game_bank]
    call nz,select_bank
#else
    call select_bank
    call unpack
    ldh a,[game_bank]
    call select_bank
#endif
#else
    call unpack
#endif
    call next_packet
#if sprites
    call nz,adjust
    ldh a,[flags]
#endif
    and {{ flag.REGISTERS }}
    ld de,registers
    call nz,adjust
{{ store_word("lists", "hl") }}
    ret

#if sprites
; Reads the next packet's flags. Unless Z is set, HL is at its changes to sprites, and DE at the copy of OAM.
#else
; Reads the next packet's flags into A, and leaves HL after them.
#endif
next_packet:
#if sprites
    ldh a,[page]
    ld d,a
    ld e,0
#endif
{{ load_word("hl", "read") }}
    ld a,[hl+]
    ldh [flags],a
#if sprites
    and {{ flag.SPRITES }}
#endif
    ret

.export pause
pause: ; From now on `frame` shows the same picture, and returns 1.
    ld hl,paused
    ld a,[hl]
    or a
    ret nz
    inc [hl]
#if not sprites
    ret
#else
    call next_packet        ; the copy of OAM is a frame ahead, so what `adjust` did to it is taken back
    ret z
    push af
undone:
    pop af
    ld a,[hl+]
    or a
    ret z
    ld c,a
    and 15
    ld b,a
undo_entry:
    push hl
    push bc
    ld b,4
undo_byte:
    sla c
    jr nc,undone_byte
    ld a,[de]
    sub [hl]
    ld [de],a
    inc hl
undone_byte:
    inc e
    dec b
    jr nz,undo_byte
    pop bc
    dec b
    jr z,undone
    pop hl
    jr undo_entry
#endif

.export resume
resume: ; Ends a pause.
#if not sprites
    ld hl,paused
    res 0,[hl]
    ret
#else
    ldh a,[paused]
    dec a
    ret nz
    ldh [paused],a
    call next_packet
    ret z
    push af                 ; `adjust` comes next
#endif
