{# Leaves A below `count`. #}
{% macro modulo(label, count) %}
#if count in [1, 2, 4, 8, 16, 32]
    and #{{ count - 1 }}
#else
    sec
{{ label }}:
    sbc #{{ count }}
    bcs {{ label }}
    adc #{{ count }}
#endif
{%- endmacro %}
{% macro follow(axis, name) %}
; Moves on each {{ "column" if axis else "row" }} of slots that the view's {{ name }} calls for. X is which, and Y its lag.
.scope follow_{{ name }}
    lda view_{{ name }}
    clc
    adc #{{ overhang[axis] }}
    sta first_chunk
    and #{{ 2 ** shift[axis] - 1 }}
    sta depth
    lda view_{{ name }}+1
    adc #0
#for _ in range(shift[axis])
    lsr a
    ror first_chunk
#endfor
    lda chunks_{{ name }}
    sec
    sbc #{{ cache.count[axis] }}
    bcs long
    lda #0
long:
    cmp first_chunk
    bcs inside
    sta first_chunk             ; the cache stops at the level's edge
    lda #255
    sta depth
inside:
    ldx #0
    ldy #0
line:
    lda first_chunk
    beq found                   ; and at its start
    cpy depth
    bcc found
    beq found
    sbc #1
found:
    cmp firsts_{{ name }},x
    bne moved
next:
    iny
#if cache.lags[axis] < cache.count[1 - axis]
    cpy #{{ cache.lags[axis] }}
    bne lagged
    ldy #0
lagged:
#endif
    inx
    cpx #{{ cache.count[1 - axis] }}
    bne line
    rts

; The chunk that comes in takes the slot of the one that goes out.
moved:
    stx line_number
    sty lag
    ldy firsts_{{ name }},x
    sta firsts_{{ name }},x
    jsr replaced
    bne done
    tya
    {{- modulo("wrap", cache.count[axis]) }}
#if axis
    tay
#else
    tax
    ldy line_number
#endif
    jsr fill
done:
    ldx line_number
    ldy lag
    jmp next
.end
{%- endmacro %}
{# The chunk that belongs in a slot is the first, from the line's first on, that has that slot. #}
{% macro wanted(axis, name, own, line) %}
    t{{ own }}a
    jmp try_{{ name }}
later_{{ name }}:
    adc #{{ cache.count[axis] }}
try_{{ name }}:
    cmp firsts_{{ name }},{{ line }}
    bcc later_{{ name }}
    sta chunk_{{ name }}
    cmp chunks_{{ name }}
    bcs done
{%- endmacro %}
#set top = "block_" ~ tables[0].number
.zp chunk_x, 1
.zp chunk_y, 1
.ram is_stale, 1                ; no slot can be trusted
.ram first_chunk, 1             ; the view's, and how far into that it starts
.ram depth, 1
.ram line_number, 1
.ram lag, 1
.ram firsts_x, {{ cache.count[1] }}     ; the first chunk in each row of slots
.ram firsts_y, {{ cache.count[0] }}     ; and in each column
.ram slots, {{ cache.count[0] * cache.count[1] * 2 ** cache.size }}

.scope move
    jsr follow_x
    jsr follow_y
    lsr is_stale
    bcc done
    lda #{{ cache.count[1] - 1 }}
    sta line_number
rows:
    lda #{{ cache.count[0] - 1 }}
    sta lag
each:
    ldx lag
    ldy line_number
    jsr fill
    dec lag
    bpl each
    dec line_number
    bpl rows
done:
    rts
.end
{{ follow(0, "x") }}
{{ follow(1, "y") }}

; Gives in Y the lesser of a line's new first chunk, in A, and its old one, in Y. Clears Z if every slot must be filled.
.scope replaced
    sty spare
    clc
    sbc spare
    beq stepped
    dey
    cmp #254
    beq stepped
    lda #1
    sta is_stale
stepped:
    lda is_stale
    rts
.end

; Unpacks the chunk that belongs in the slot in column X and row Y, unless it is beyond the level.
.scope fill
    {{- wanted(0, "x", "x", "y") }}
    {{- wanted(1, "y", "y", "x") }}
    txa
    jsr slot_address
    sta dest+1
    lda {{ top }}
    sta dest
    lda #0
    ldx #8
multiply:
    lsr chunk_y
    bcc zero
    clc
    adc chunks_x
zero:
    ror a
    ror spare
    dex
    bne multiply
    tax
    lda spare
    clc
    adc chunk_x
    bcc added
    inx
    clc
added:
    adc origin
    tay
    txa
    adc origin+1
    tax
    tya
    jmp unpack_decode
done:
    rts
.end

; Points the top block at the slot of the chunk at chunk_x and chunk_y.
.scope slot
    lda chunk_y
    {{- modulo("wrap_y", cache.count[1]) }}
    tay
    lda chunk_x
    {{- modulo("wrap_x", cache.count[0]) }}

; Or at the one in column A and row Y.
address:
    clc
    adc slot_rows,y
    sta {{ top }}+1
    lda #0
#for _ in range(8 - cache.size)
    lsr {{ top }}+1
    ror a
#endfor
    clc
    adc #lo(slots)
    sta {{ top }}
    lda {{ top }}+1
    adc #hi(slots)
    sta {{ top }}+1
    rts
.end
.tables
slot_rows:
#for row in range(cache.count[1])
    .byte {{ row * cache.count[0] }}
#endfor
