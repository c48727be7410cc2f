{# Sets one axis of the area from A, the distance from the view's corner. #}
{% macro start(name) %}
    clc
    adc view_{{ name }}
    sta area_{{ name }}
    lda view_{{ name }}+1
    adc #0
    sta area_{{ name }}+1
{%- endmacro %}
{% macro distance(name, offset) %}
    lda changes+{{ offset }},x
    sec
    sbc area_{{ name }}
    tay
    lda changes+{{ offset + 1 }},x
    sbc area_{{ name }}+1
    bne outside
    cpy span_{{ name }}
{%- endmacro %}
MOST_CHANGES = {{ changes }}
.export MOST_CHANGES, change
.ram changes_end, 1
.ram changes, 5*MOST_CHANGES    ; x, y and the cell
.ram area_x, 2                  ; the first cell that is being read
.ram area_y, 2
.ram span_x, 1                  ; and how many there are each way
.ram span_y, 1

row:
    tay
    ldx #0
    jsr set_area
    lda #WIDTH
    sta span_x
    tya
    jsr stored_row
    jmp patch

column:
    tax
    ldy #0
    jsr set_area
    lda #HEIGHT
    sta span_y
    txa
    jsr stored_column

; Lays the changes that are in the area over the destination.
.scope patch
    ldx #0
next:
    jsr find_change
    bcs done
    lda changes+4,x
    sta (dest),y
    jsr next_change
    bne next
done:
    rts
.end

.scope cell
    jsr set_area
    jsr stored_cell
    pha
    ldx #0
    jsr find_change
    pla
    bcs done
    lda changes+4,x
done:
    rts
.end

.scope change
    pha
    jsr set_area
    ldx #0
    jsr find_change
    bcc found
    cpx #5*MOST_CHANGES
    beq full
#for name in ["area_x", "area_x+1", "area_y", "area_y+1"]
    lda {{ name }}
    sta changes+{{ loop.index0 }},x
#endfor
    txa
    clc
    adc #5
    sta changes_end
found:
    pla
    sta changes+4,x
    lda #1
    rts
full:
    pla
    lda #0
    rts
.end

; Makes the area the one cell in column X and row Y of the view. It keeps those.
set_area:
    txa
    {{- start("x") }}
    tya
    {{- start("y") }}
    lda #1
    sta span_x
    sta span_y
    rts

; Finds the first change from X on that is in the area, and gives its place there in Y. Sets carry if there is none.
.scope find_change
    cpx changes_end
    beq done
    {{- distance("x", 0) }}
    bcs outside
    sty spare
    {{- distance("y", 2) }}
    bcs outside
    tya
    adc spare
    tay
done:
    rts
outside:
    jsr next_change
    bne find_change
.end

; Clears Z.
next_change:
    txa
    clc
    adc #5
    tax
    rts
