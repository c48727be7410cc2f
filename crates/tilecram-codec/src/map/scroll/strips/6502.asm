{# Shifts A so that a coordinate's `field` becomes its `mask`. #}
{% macro align(axis, name) %}
    lda at_{{ name }}
    and #{{ axis.field }}
#for _ in range(axis.rotation if axis.mask >= axis.field else 8 - axis.rotation)
    {{ "asl" if axis.mask >= axis.field else "lsr" }} a
#endfor
{%- endmacro %}
{# Puts in Y the offset of the element, in its block, that holds the cell. #}
{% macro offset(axes) %}
#if not axes
    ldy #0
#else
  #if axes[0].mask
    {{- align(axes[0], "x") }}
  #endif
  #if axes[0].mask and axes[1].mask
    sta spare
    {{- align(axes[1], "y") }}
    ora spare
  #elif axes[1].mask
    {{- align(axes[1], "y") }}
  #endif
    tay
#endif
{%- endmacro %}
{# Leaves the low byte of the element at Y in `block`, and the rest in A. #}
{% macro fetch_split(table, block) %}
#set high = table.bits - 8
#set halvings = {1: 3, 2: 2, 4: 1}[high]
    tya
    clc
    adc block_{{ table.number }}
    tay
    lda block_{{ table.number }}+1
    adc #0
    pha
    adc #hi(table_{{ table.number }})
    sta {{ block }}+1
    lda #lo(table_{{ table.number }})
    sta {{ block }}
    lda ({{ block }}),y
    tax
    pla
    sty spare
#for _ in range(halvings)
    lsr a
    ror spare
#endfor
    clc
    adc #hi(high_{{ table.number }})
    sta {{ block }}+1
    lda #lo(high_{{ table.number }})
    sta {{ block }}
    tya
    ldy spare
    sta spare
    lda ({{ block }}),y
#for bit in range(halvings)
    lsr spare
    bcc even_{{ table.number }}_{{ bit }}
  #for _ in range(high * 2 ** bit)
    lsr a
  #endfor
even_{{ table.number }}_{{ bit }}:
#endfor
    and #{{ 2 ** high - 1 }}
    stx {{ block }}
{%- endmacro %}
{# From the element at Y of one table, to the start of a block of the next. #}
{% macro descend(above, table) %}
#set block = "block_" ~ table.number
#set base = "0" if table.is_split else "table_" ~ table.number
#if above.bits == 16
    lda (block_{{ above.number }}),y
    sta {{ block }}
    iny
    lda (block_{{ above.number }}),y
#elif above.bits == 8 and table.scale == 0
    lda (block_{{ above.number }}),y
    clc
    adc #lo({{ base }})
    sta {{ block }}
    lda #0
    adc #hi({{ base }})
#else
  #if above.is_split
    {{- fetch_split(above, block) }}
  #else
    lda (block_{{ above.number }}),y
    sta {{ block }}
    lda #0
  #endif
  #for _ in range(table.scale)
    asl {{ block }}
    rol a
  #endfor
  #if not table.is_split
    tax
    lda {{ block }}
    clc
    adc #lo({{ base }})
    sta {{ block }}
    txa
    adc #hi({{ base }})
  #endif
#endif
    sta {{ block }}+1
{%- endmacro %}
{# After each cell, reads on from the lowest table whose block the next cell is in too. #}
{% macro strip(axis, name, length) %}
#set top = "block_" ~ tables[0].number
    jsr locate
    ldy #0
    beq first
next:
    ldy written
first:
    sta (dest),y
    iny
    cpy #{{ length }}
    beq done
    sty written
    inc at_{{ name }}
#for table in tables|reverse if table.axes and table.axes[axis].mask
    lda at_{{ name }}
    and #{{ table.axes[axis].within }}
    beq beyond_{{ table.number }}
    jsr read_{{ table.number }}
    jmp next
beyond_{{ table.number }}:
#endfor
#if cache
    inc chunk_{{ name }}
    jsr read_chunk
#else
    lda {{ top }}
    clc
    adc {{ "pitch" if axis else "#2" if tables[0].bits == 16 else "#1" }}
    sta {{ top }}
    lda {{ top }}+1
    adc {{ "pitch+1" if axis else "#0" }}
    sta {{ top }}+1
    jsr read_{{ tables[0].number }}
#endif
    jmp next
done:
    rts
{%- endmacro %}
{# Stores the low byte of the coordinate that is A from the view's. It leaves the shifted one in `low`, and its high byte in A. #}
{% macro coordinate(axis, name, low) %}
    clc
#if overhang[axis]
    adc #{{ overhang[axis] }}
#endif
    adc view_{{ name }}
    sta at_{{ name }}
#if is_far[axis]
    sta {{ low }}
    lda view_{{ name }}+1
    adc #0
  #for _ in range(shift[axis])
    lsr a
    ror {{ low }}
  #endfor
#else
  #for _ in range(shift[axis])
    lsr a
  #endfor
    sta {{ low }}
  #if not cache
    lda #0
  #endif
#endif
{%- endmacro %}
#set stored = "stored_" if changes else ""
#set top = "block_" ~ tables[0].number
.zp at_x, 1                     ; the low bytes of the cell's coordinates
.zp at_y, 1
.zp written, 1
.zp spare, 1
#for table in tables
.zp block_{{ table.number }}, 2
#endfor
open:
#if header.varying
    tax
    lda #lo(headers)
    ldy #hi(headers)
skip:
    sta {{ top }}
    sty {{ top }}+1
    clc
    adc #{{ header.bytes }}
    bcc skipped
    iny
skipped:
    dex
    cpx #255
    bne skip
    ldy #{{ header.bytes - 1 }}
copy:
    lda ({{ top }}),y
    sta {{ header.varying[0].name }},y
    dey
    bpl copy
#endif
#if changes
    lda #0
    sta changes_end
#endif
#if cache
    lda #1
    sta is_stale
#else
move:
#endif
    rts

.scope {{ stored }}row
    tay
    ldx #0
    {{- strip(0, "x", "WIDTH") }}
.end

.scope {{ stored }}column
    tax
    ldy #0
    {{- strip(1, "y", "HEIGHT") }}
.end

; Gives the cell in column X and row Y of the view, and leaves each table's block as the one that holds it.
{{ stored }}cell:
locate:
    txa
#if cache
    {{- coordinate(0, "x", "chunk_x") }}
    tya
    {{- coordinate(1, "y", "chunk_y") }}
read_chunk:
    jsr slot
#else
.zp addend, 2
    {{- coordinate(0, "x", top) }}
  #if tables[0].bits == 16
    asl {{ top }}
    rol a
  #endif
    tax
    lda {{ top }}
    clc
    adc origin
    sta {{ top }}
    txa
    adc origin+1
    sta {{ top }}+1
    tya
    {{- coordinate(1, "y", "spare") }}
  #if is_still_far[1]
    sta written
  #endif
    lda pitch
    sta addend
    lda pitch+1
    sta addend+1
    jmp multiply
one:
    lda {{ top }}
    clc
    adc addend
    sta {{ top }}
    lda {{ top }}+1
    adc addend+1
    sta {{ top }}+1
zero:
    asl addend
    rol addend+1
multiply:
  #if is_still_far[1]
    lsr written
    ror spare
    bcs one
    lda written
    ora spare
  #else
    lsr spare
    bcs one
  #endif
    bne zero
#endif
#for table in tables
read_{{ table.number }}:
    {{- offset(table.axes) }}
  #if not loop.last
    {{- descend(table, tables[loop.index]) }}
  #endif
#endfor
    lda (block_0),y
    rts
