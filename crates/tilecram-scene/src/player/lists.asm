
; Changes the four-byte entries at DE: sprites, or bands. In each item of the list at HL, the top four bits say which
; bytes change and the others of how many entries. The amounts to add follow. 0 ends the list.
adjusted:
    pop af
adjust:
    ld a,[hl+]
    or a
    ret z
    ld c,a
    and 15
    ld b,a
adjust_entry:
    push hl
#for field in range(4)
    bit {{ 7 - field }},c
    jr z,same_{{ field }}
    ld a,[de]
    add a,[hl]
    ld [de],a
    inc hl
same_{{ field }}:
    inc de
#endfor
    dec b
    jr z,adjusted
    pop hl
    jr adjust_entry

#if colour
; Each item is a count, the first colour's place (bit 6 for sprites), and the colours. 0 ends the list.
colours:
    ld a,[hl+]
    or a
    ret z
    ld b,a
    ld a,[hl+]
    ld c,lo(BCPS)
    bit 6,a
    jr z,port_chosen
    ld c,lo(OCPS)
port_chosen:
    ldh [c],a
    inc c
next_colour:
    ld a,[hl+]
    ldh [c],a
    ld a,[hl+]
    ldh [c],a
    dec b
    jr nz,next_colour
    jr colours
#elif shared
colours:
{{ load_b("palette_count") }}
    ld c,lo(BGP)
next_palette:
    ld a,[hl+]
    ldh [c],a
    inc c
    dec b
    jr nz,next_palette
    ret
#else
colours:
#for palette in range(scene.palette_count)
    ld a,[hl+]
    ldh [BGP+{{ palette }}],a
#endfor
    ret
#endif

; Writes to video RAM, at a cursor in DE:
;   11baaaaa aaaaaaaa   go to an address in bank b      10nnnnnn   skip n + 1 bytes
;   011nnnnn ...        n cells across                  010nnnnn ...   n cells down, then on to the next column
;   001nnnnn ...        n tiles                         00000000   the end
#if dma
;   000nnnnn bank high low   n tiles from ROM, by DMA
#endif
; Each loop waits, with interrupts on, for HBlank or VBlank, and writes with them off. That is safe, because video RAM
; stays open through the 80 dots that start the next line.
seek:
#if colour
    ld a,b
    swap a
    rrca
    ldh [VBK],a
#endif
    ld a,b
    and $9F
    ld d,a
    ld e,[hl]
    inc hl
    jr runs
move:
    add a,a
    jr c,seek
    ld a,b
    sub $7F
#if dma
    call advance
#else
    add a,e
    ld e,a
    jr nc,runs
    inc d
#endif
runs:
    ei
    ld a,[hl+]
    ld b,a
    add a,a
    jr c,move
    ld c,a
    ld a,b
    and $1F
#if colour
    jr z,runs_end
#else
    ret z
#endif
    ld b,a
    bit 7,c
    jr z,tiles
    bit 6,c
    jr z,column
{{ when_open("row") }}    ld a,[hl+]
    ld [de],a
    inc de
    dec b
    jr nz,row
    jr runs
column:
    push de
{{ when_open("column_cell") }}    ld a,[hl+]
    ld [de],a
    ld a,e
    add a,32
    ld e,a
    adc d
    sub e
    ld d,a
    dec b
    jr nz,column_cell
    pop de
    inc de
    jr runs
#if colour
runs_end:
    ldh [VBK],a
    ret
#endif
tiles:
#if dma
    bit 6,c
    jr z,tiles_by_dma
#endif
    add a,a
    add a,a
#if not colour
    add a,a
#endif
    ld b,a
{{ when_open("tile_rows") }}
{%- for byte in range(3 if colour else 1) %}    ld a,[hl+]
    ld [de],a
    inc e
{% endfor %}    ld a,[hl+]
    ld [de],a
    inc de
    dec b
    jr nz,tile_rows
    jr runs
#if dma
tiles_by_dma:
{{ load("tile_bank") }}
    add a,[hl]
    inc hl
    call select_bank
    ld a,[hl+]
    ldh [HDMA],a
    ld a,[hl+]
    ldh [HDMA+1],a
    ld a,d
    ldh [HDMA+2],a
    ld a,e
    ldh [HDMA+3],a
{{ when_open("dma_tile") }}    ldh [HDMA+4],a          ; A is 0, which moves 16 bytes at once
    ld a,16
    call advance
    dec b
    jr nz,dma_tile
    jp runs

; Adds A to DE.
advance:
    add a,e
    ld e,a
    ret nc
    inc d
    ret
#endif
