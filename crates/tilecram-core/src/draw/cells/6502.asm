{% macro times(name, number, start) %}
#for digit in digits[number]
    asl a
  #if digit
    adc {{ name }}
  #endif
#endfor
#if start
    clc
    adc #{{ start }}
#endif
    sta {{ name }}
{%- endmacro %}
{# Does the caller's work with X as the cell at Y, and steps Y on. Each page of the tables has its own copy of it. #}
{% macro with_cell(pointer) %}
    lda ({{ pointer }}),y
    tax
    iny
#if wide
    lda ({{ pointer }}),y
    iny
  #for page in range(pages)
    #if not loop.last
    cmp #{{ page }}
    bne page_{{ page + 1 }}
    #endif
    {{- caller(256 * page) }}
    #if not loop.last
    jmp done
page_{{ page + 1 }}:
    #endif
  #endfor
done:
#else
    {{- caller(0) }}
#endif
{%- endmacro %}
{% macro each_cell(label) %}
#set work = caller
.scope {{ label }}
next:
    {%- call(page) with_cell("cells") %}{{ work(page) }}{% endcall %}
    cpy columns
#if wide
    beq finished
    jmp next
finished:
#else
    bne next
#endif
.end
{%- endmacro %}
.export show, put, show_cells
#if wide
.export put_cell
#endif
.scope put
.zp cell, {{ 2 if wide else 1 }}
#if not wide
    sta cell
#endif
    stx show_left
    txa
    {{- times("show_left", width, corner[0]) }}
    sty show_line
    tya
    {{- times("show_line", height, corner[1]) }}
    lda #lo(cell)
    sta show_cells
    ldx #0
    stx show_cells+1
    inx
    ldy #1
    bne show_rectangle
.end

.scope show
STATUS = $2002
ADDRESS = {{ port.address }}
DATA = {{ port.data }}
MAP = {{ map }}
.zp cells, 2
.zp columns, 1              ; bytes in a row
.zp rows, 1
.zp left, 1                 ; in tiles
.zp line, 1
.zp attribute, 1            ; the low byte of its address
.zp side, 1                 ; the bits of its left areas, or of its right
.zp half, 1                 ; and of its upper or lower
.zp palette, 1
    lda #{{ corner[0] }}
    sta left
    lda #{{ corner[1] }}
    sta line
rectangle:
    sty rows
#if wide
    txa
    asl a
    tax
#endif
    stx columns
    bit STATUS              ; the next write of an address is its high byte
#if palettes == "shared"
.zp above, 2                ; the row that shares this one's areas, or else this one
pair:
    lda cells
    sta above
    lda cells+1
    sta above+1
#endif
row:
#for y in range(height)
  #if palettes == "by_area" and y % 2 == 0
    jsr find_area
    {%- call(page) each_cell("areas_" ~ y) %}
    #for x in range(width // 2)
      #if not loop.last
    txa
    pha
      #endif
    lda cell_attributes+{{ page }}+{{ y // 2 * (width // 2) + x }}*CELL_KINDS,x
    jsr paint
      #if not loop.last
    pla
    tax
      #endif
    #endfor
    {%- endcall %}
  #elif palettes == "one"
    jsr paint_line
  #endif
    jsr find_line
    {%- call(page) each_cell("tiles_" ~ y) %}
  #for x in range(width)
    lda cell_tiles+{{ page }}+{{ y * width + x }}*CELL_KINDS,x
    sta DATA
  #endfor
    {%- endcall %}
    inc line
#endfor
#if palettes == "shared"
    lda line
    lsr a
    bcc areas
    lda rows
    cmp #1
    beq areas
    jsr next_row
    jmp row

; An area takes its palette from the first of its cells that cares.
areas:
    dec line
    jsr find_area
    inc line
area:
  #for pointer in ["cells", "above", "cells", "above"]
    #if loop.index == 3
    {{ "iny\n    iny" if wide else "iny" }}
    cpy columns
    beq unpainted
    #endif
    lda ({{ pointer }}),y
    tax
    #if wide
    iny
    lda ({{ pointer }}),y
    dey
    jsr palette_of
    #else
    lda cell_attributes,x
    #endif
    cmp #ANY_PALETTE
    bne found
  #endfor
unpainted:
    jsr step
    jmp next_area
found:
    jsr paint
next_area:
    tya
    ora #{{ 3 if wide else 1 }}
    tay
    iny
    cpy columns
    bcc area
#endif
    jsr next_row
    beq done
    jmp {{ "pair" if palettes == "shared" else "row" }}

; Sets Z after the last.
next_row:
    lda cells
    clc
    adc columns
    sta cells
    bcc counted
    inc cells+1
counted:
    dec rows
done:
    rts

#if palettes == "shared" and wide
; That of the cell in A and X.
palette_of:
  #for page in range(pages - 1)
    cmp #{{ page }}
    bne page_{{ page + 1 }}
    lda cell_attributes+{{ 256 * page }},x
    rts
page_{{ page + 1 }}:
  #endfor
    lda cell_attributes+{{ 256 * (pages - 1) }},x
    rts

#elif palettes == "one"
; Gives the palette to each area that this line of tiles touches.
paint_line:
    jsr find_area
    lda columns
  #if wide
    lsr a
  #endif
    sta palette
    {{- times("palette", width, 0) }}
    lda left
    lsr a
    lda palette
    adc #1
    lsr a
    tay
touched:
    lda #CELL_ATTRIBUTE
    jsr paint
    dey
    bne touched
    rts

#endif
find_line:
    lda line
    lsr a
    lsr a
    lsr a
    ora #hi(MAP)
    sta ADDRESS
    lda line
    asl a
    asl a
    asl a
    asl a
    asl a
    ora left
    sta ADDRESS
    ldy #0
    rts

; The area that holds the line's first tile.
find_area:
    lda left
    lsr a
    lsr a
    sta attribute
    lda #%00110011
    bcc sided
    lda #%11001100
sided:
    sta side
    lda line
    and #2
    beq upper
    lda #$FF
upper:
    eor #$0F
    sta half
    lda line
    asl a
    and #$38
    ora attribute
    ora #$C0
    sta attribute
    ldy #0
    rts

; Gives the area the palette in A, and steps to the next area. It keeps Y.
paint:
    sta palette
    ldx #hi(MAP+$3C0)
    stx ADDRESS
    lda attribute
    sta ADDRESS
    lda DATA                ; the first read gives an older byte
    lda DATA
    stx ADDRESS
    ldx attribute
    stx ADDRESS
    tax
    eor palette
    and side
    and half
    stx palette
    eor palette
    sta DATA
step:
    lda side
    eor #$FF
    sta side
    bmi stepped
    inc attribute
stepped:
    rts
.end
