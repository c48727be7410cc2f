#set lengths = [view[0] * cell[0], view[1] * cell[1]]
#set is_painted = palettes != "one"
{% macro follow(axis, name) %}
    lda camera_{{ name }}
    sec
    sbc #1                      ; so that the last tile is never beyond the level
    sta tile_{{ name }}
    lda camera_{{ name }}+1
    sbc #0
    bcs first_{{ name }}
    lda #0
    sta tile_{{ name }}
first_{{ name }}:
#for _ in range(3)
    lsr a
    ror tile_{{ name }}
#endfor
    tax
    lda tile_{{ name }}
    clc
    adc #{{ tiles[axis] - 1 }}
    sta view_{{ name }}
    txa
    adc #0
#for _ in range(shift[axis])
    lsr a
    ror view_{{ name }}
#endfor
    tay
    lda view_{{ name }}
    sec
    sbc #{{ view[axis] - 1 }}
    bcs inside_{{ name }}
    dey
    bpl inside_{{ name }}
    iny
    tya
inside_{{ name }}:
    sta view_{{ name }}
    sty view_{{ name }}+1
#for _ in range(shift[axis])
    asl a
#endfor
    eor #$FF
    sec
    adc tile_{{ name }}
    sta skip_{{ name }}
{%- endmacro %}
{# Points at a row of `table` for each of a cell's tiles along the strip. X is which of its tiles the strip goes through. #}
{% macro point(name, axis) %}
    ldx phase
#for tile in range(cell[axis])
    lda {{ name }}_low+{{ tile * (cell[0] if axis else 1) }},x
    sta tables+{{ 2 * tile }}
    lda {{ name }}_high+{{ tile * (cell[0] if axis else 1) }},x
    sta tables+{{ 2 * tile + 1 }}
#endfor
{%- endmacro %}
{% macro prepare(axis, name) %}
#set own, other = ["x", "y"][axis], ["y", "x"][axis]
#set start = lengths[0] if axis else 0
; Prepares {{ name }} A of the window.
.scope prepare_{{ name }}
    sta number
    clc
    adc skip_{{ other }}
    tax
    and #{{ cell[1 - axis] - 1 }}
#for _ in range(0 if axis else shift[0])
    asl a
#endfor
    sta phase
    lda #lo(cells)
    sta dest
    lda #hi(cells)
    sta dest+1
    txa
#for _ in range(shift[1 - axis])
    lsr a
#endfor
    jsr {{ name }}

#if axis
    lda tile_x
    clc
    adc number
    sta at_column
    lda top_row
#else
    lda tile_x
    sta at_column
    lda top_row
    clc
    adc number
    jsr wrap
#endif
    sta at_row
    jsr find_area
    stx {{ name }}_area
#if is_painted
    {{- point("palettes", axis) }}
    ldx #{{ start }}
    jsr convert
    ldx {{ name }}_area
    lda skip_{{ own }}
    tay
    clc
    adc #{{ tiles[axis] }}
    sta last
    lda at_{{ "row" if axis else "column" }}
  #if palettes == "by_area"
    and #$FE
  #endif
    sta place
paint:
    lda strips+{{ start }},y
  #if palettes == "shared"
    cmp #ANY_PALETTE
    beq painted
  #endif
    eor attributes,x
    and mask
    eor attributes,x
    sta attributes,x
painted:
    inc place
    iny
  #if palettes == "shared"
    lda place
    lsr a
    bcs next
  #else
    inc place
    iny
  #endif
  #if axis
    lda place
    eor #ROWS
    bne lower
    sta place                   ; the last row of attributes has no lower half
    txa
    and #%01000111
    tax
    jmp next
lower:
    lda mask
    eor side
    sta mask
    and #$0F
    beq next
    txa
    clc
    adc #8
    tax
  #else
    lda mask
    eor half
    sta mask
    and #$33
    beq next
    inx
    txa
    and #7
    bne next
    txa                         ; on into the other name table
    sec
    sbc #8
    eor #64
    tax
  #endif
next:
    cpy last
    bcc paint
#endif

; The strip is two runs, since it may wrap.
    lda skip_{{ own }}
    clc
    adc #{{ start }}
    sta last
    ldy #{{ 2 * axis }}
#if axis
    lda #ROWS
    sec
    sbc at_row
    cmp #{{ tiles[1] }}
    bcc wraps
    lda #{{ tiles[1] }}
wraps:
    jsr add_run
    lda #0
    sta at_row
#else
    lda at_column
    and #31
    eor #31
    clc
    adc #1
    jsr add_run
    lda at_column
    and #32
    eor #32
    sta at_column
#endif
    iny
    lda #{{ tiles[axis] }}
    sec
    sbc number
    jsr add_run
    {{- point("tiles", axis) }}
    ldx #{{ start }}

; Looks each cell up in the tables, and writes its tiles from X on.
convert:
    ldy #0
cell:
    sty number
    lda cells,y
    tay
#for tile in range(cell[axis])
    lda (tables+{{ 2 * tile }}),y
    sta strips,x
    inx
#endfor
    ldy number
    iny
    cpy #{{ view[axis] }}
    bne cell
    rts
.end
{%- endmacro %}

; The window is the tiles that may be shown. It is kept in two name tables side by side, which wrap both ways.
.scope camera
.export draw, vblank, control
PPUCTRL = $2000
STATUS = $2002
PPUSCROLL = $2005
ADDRESS = {{ port.address }}
DATA = {{ port.data }}
ROWS = {{ ring[1] }}
.ram control, 1                 ; the game's bits for PPUCTRL
.ram is_ready, 1
.ram tile_x, 1                  ; the low bytes of the window's place in the level
.ram tile_y, 1
.ram skip_x, 1                  ; and its place in the view
.ram skip_y, 1
.ram top_row, 1                 ; and in the name tables
.ram scroll, 3                  ; x as a word, and y
.ram shown_scroll, 3
.ram run_high, 4                ; for the row's two runs and the column's: the address, or 0 if there is nothing to write
.ram run_low, 4
.ram run_end, 4                 ; in strips
.ram entry_high, 4              ; where to enter the copying
.ram entry_low, 4
.ram row_area, 1                ; in attributes
.ram column_area, 1
.ram attributes, 128            ; a copy of both name tables'
.ram cells, {{ [view[0], view[1]]|max }}
.ram strips, {{ lengths[0] + lengths[1] }}
.ram phase, 1                   ; which of a cell's tiles a strip starts with
.ram at_column, 1               ; and where, in the name tables
.ram at_row, 1
.ram side, 1                    ; the bits of an attribute byte for its left areas, or for its right
.ram half, 1                    ; and for its upper or lower
.zp mask, 1
.zp place, 1
.zp last, 1
.zp number, 1
.zp tables, {{ 2 * [cell[0], cell[1]]|max }}
    lda tile_x
    pha
    lda tile_y
    pha
    jsr follow
    pla
    sec
    sbc tile_y
#if changes
    bne crossed
    jsr redraw
    jmp level
crossed:
#else
    beq level
#endif
    bmi down
    lda #0
    beq row_found
down:
    lda #{{ tiles[1] - 1 }}
row_found:
    jsr prepare_row
level:
    pla
    sec
    sbc tile_x
    beq ready
    bmi right
    lda #0
    beq column_found
right:
    lda #{{ tiles[0] - 1 }}
column_found:
    jsr prepare_column
ready:
    lda #1
    sta is_ready
    rts

draw:
    lda #0
    sta PPUCTRL
#if changes
    sta stale_rows
#endif
#if not is_painted
    ldx #127
    lda #CELL_ATTRIBUTE
fill:
    sta attributes,x
    dex
    bpl fill
#endif
    jsr follow
    lda #0
each:
    pha
    jsr prepare_row
    bit STATUS                  ; the next write of an address is its high byte
    jsr write_row
    pla
    clc
    adc #1
    cmp #{{ tiles[1] }}
    bne each
    beq ready

follow:
    lda #0
    sta is_ready
    sta run_high
    sta run_high+2
    {{- follow(0, "x") }}
    {{- follow(1, "y") }}
    txa                         ; 256 rows are 16 more than a whole number of name tables
    asl a
    asl a
    asl a
    jsr wrap
    asl a
    sta top_row
    lda tile_y
    jsr wrap
    clc
    adc top_row
    jsr wrap
    sta top_row
    sec
    sbc tile_y
    asl a
    asl a
    asl a
    clc
    adc camera_y
    sec
    sbc #{{ margin[1] }}                      ; the lines that a television hides
    bcs scrolled
    adc #8*ROWS
scrolled:
    sta scroll+2
    lda camera_x
    sta scroll
    lda camera_x+1
    and #1
    sta scroll+1
    jmp move

wrap:
    sec
wrapping:
    sbc #ROWS
    bcs wrapping
    adc #ROWS
    rts
#if changes

.export refresh
.ram stale_row, 1               ; as tile_y counts
.ram stale_rows, 1
refresh:
    ldx stale_rows
    bne busy
    clc
    adc view_y
  #for _ in range(shift[1])
    asl a
  #endfor
    sta stale_row
    lda #{{ cell[1] }}
    sta stale_rows
    lda #1
    rts

redraw:
    lda stale_rows
    beq busy
    dec stale_rows
    lda stale_row
    inc stale_row
    sec
    sbc tile_y
    cmp #{{ tiles[1] }}
    bcc prepare_row
busy:
    lda #0
    rts
#endif
{{ prepare(0, "row") }}
{{ prepare(1, "column") }}

; Gives in X the attribute byte for at_column and at_row, and sets the masks for their area.
.scope find_area
    ldx #%00110011
    lda at_column
    and #2
    beq left
    ldx #%11001100
left:
    stx side
    ldx #$0F
    lda at_row
    and #2
    beq upper
    ldx #$F0
upper:
    stx half
    txa
    and side
    sta mask
    lda at_column
    and #31
    lsr a
    lsr a
    sta place
    lda at_column
    eor at_row
    and #32
    eor at_row
    and #%111100
    asl a
    ora place
    tax
    rts
.end

; Makes run Y the next A tiles after `last`, for at_column and at_row.
.scope add_run
    sta number
    clc
    adc last
    sta last
    sta run_end,y
    lda #32
    sec
    sbc number
    sta place
    asl a
    adc place
    asl a
    adc #lo(copy-1)
    sta entry_low,y
    lda #0
    adc #hi(copy-1)
    sta entry_high,y
    lda at_row
#for _ in range(5)
    asl a
#endfor
    eor at_column
    and #%11100000
    eor at_column
    sta run_low,y
    lda at_column
    and #32
    ora at_row
    lsr a
    lsr a
    lsr a
    ora #$20
    sta run_high,y
    rts
.end

vblank:
    bit STATUS
    lsr is_ready
    bcc set_scroll
#for byte in range(3)
    lda scroll+{{ byte }}
    sta shown_scroll+{{ byte }}
#endfor
    lda control
    ora #4                      ; each write steps down a row
    sta PPUCTRL
    jsr write_column
    lda control
    and #$F8
    sta PPUCTRL
    jsr write_row
set_scroll:
    lda control
    and #$F8
    ora shown_scroll+1
    sta PPUCTRL
    lda shown_scroll
    sta PPUSCROLL
    lda shown_scroll+2
    sta PPUSCROLL
    rts

write_column:
    ldy #2
    lda run_high,y
    beq written
    jsr write_runs
    lda column_area
    and #%01000111
    tax
    ldy #4
areas:
    jsr seek_area
    lda attributes,x
    sta DATA
    lda attributes+32,x
    sta DATA
    txa
    clc
    adc #8
    tax
    dey
    bne areas
written:
    rts

write_row:
    ldy #0
    lda run_high,y
    beq written
    jsr write_runs
    lda row_area
    and #%00111000
    jsr write_areas
    txa
    ora #64
write_areas:
    tax
    jsr seek_area
#for byte in range(8)
    lda attributes+{{ byte }},x
    sta DATA
#endfor
    rts

seek_area:
    lda #$23
    cpx #64
    bcc sought
    lda #$27
sought:
    sta ADDRESS
    txa
    ora #$C0
    sta ADDRESS
    rts

write_runs:
    jsr write_run
    iny
    lda run_high,y
write_run:
    sta ADDRESS
    lda run_low,y
    sta ADDRESS
    lda entry_high,y
    pha
    lda entry_low,y
    pha
    ldx run_end,y
    rts
copy:
#for before in range(32, 0, -1)
    lda strips-{{ before }},x
    sta DATA
#endfor
    rts

.tables
#for name in ["tiles", "palettes"] if is_painted or name == "tiles"
  #for part in ["low", "high"]
{{ name }}_{{ part }}:
    #for y in range(cell[1])
      #for x in range(cell[0])
        #if name == "tiles"
    .byte {{ part[:2] }}(cell_tiles+{{ y * cell[0] + x }}*CELL_KINDS)
        #else
    .byte {{ part[:2] }}(cell_attributes+{{ y // 2 * (cell[0] // 2) + x // 2 }}*CELL_KINDS)
        #endif
      #endfor
    #endfor
  #endfor
#endfor
.end
