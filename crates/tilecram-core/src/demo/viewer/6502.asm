{% macro set(name, value) %}
        lda #lo({{ value }})
        sta {{ name }}
        lda #hi({{ value }})
        sta {{ name }}+1
{% endmacro %}
{% macro move(to, origin) %}
        lda {{ origin }}
        sta {{ to }}
        lda {{ origin }}+1
        sta {{ to }}+1
{% endmacro %}
{% macro add(to, low, high) %}
        clc
        lda {{ to }}
        adc {{ low }}
        sta {{ to }}
        lda {{ to }}+1
        adc {{ high }}
        sta {{ to }}+1
{% endmacro %}
.zp list, 2
.zp from, 2
.zp at, 2
main:
#if unpacked
        {{ set("art_dest", "unpacked") }}
        jsr art_decode
#endif
        {{ set("list", "setup") }}
        jsr load
#for address in unpacked_at
        {{ set("art_dest", address) }}
        jsr art_decode
#endfor
#if drawing
        jsr map_load
#elif picture
        jsr art_draw
#endif
        {{ set("from", "view0") }}
enter:  ldy #VIEW_BYTES-1
view:   lda (from),y
        sta links,y
        dey
        bpl view
#if drawing
        {{ move("from", "window") }}
        ldy #WINDOW_BYTES-1
shape:  lda (from),y
        sta skipped,y
        dey
        bpl shape
        {{ set("map_dest", "buffer") }}
        lda screen
        ldx screen+1
#if drawing.draws
#elif drawing.access == "whole"
        jsr map_decode
#else
        jsr map_open
skip:   {{ set("at", "buffer") }}
        lda skipped             ; strips before the window are decoded and dropped
        ora skipped+1
        beq keep
        {{ add("skipped", "#$FF", "#$FF") }}
        {{ move("map_dest", "at") }}
        jsr map_next
        jmp skip
keep:   {{ move("map_dest", "at") }}
        jsr map_next
        {{ add("at", "strip", "strip+1") }}
        dec kept
        bne keep
#endif
#endif
        jsr hide
        {{ move("list", "loads") }}
        jsr load
#if drawing
        jsr draw
#endif
        jsr show
wait:   jsr next_key
        tay
        lda links+1,y
        beq wait
        sta from+1
        lda links,y
        sta from
        jmp enter

loaded: rts

; Carries out the list of loads.
load:   ldy #LOAD_BYTES-1
entry:  lda (list),y
        sta length,y
        dey
        bpl entry
        ora length+1
        beq loaded
        {{ add("list", "#LOAD_BYTES", "#0") }}
again:  {{ move("from", "source") }}
#if sprites
        bit address+1           ; an address from $8000 on stands for the table of sprites
        bpl video
        ldy #0
sprite: lda (from),y
        sta SPRITES,y
        iny
        cpy length
        bne sprite
        beq load
video:
#endif
        lda address
        ldx address+1
        jsr seek
        ldx length+1
        ldy #0
byte:   cpy length
        bne more
        txa
        beq sent
more:   lda (from),y
        sta VIDEO_DATA
        iny
        bne byte
        inc from+1
        dex
        jmp byte
sent:   {{ add("address", "address_step", "address_step+1") }}
        {{ add("source", "source_step", "source_step+1") }}
        dec times
        bne again
        jmp load

#if drawing
draw:
#if drawing.draws
        lda screen
        ldx screen+1
        jmp map_draw
#else
.zp column, 1
.zp row, 1
        lda #0
        sta row
line:   lda #0
        sta column
        {{ move("at", "first") }}
cell:   ldy #1
        lda {{ "(at),y" if drawing.wide_cells else "#0" }}
        sta from+1
        dey
        lda (at),y
        asl a
        sta from
        rol from+1
        {{ add("from", "kinds", "kinds+1") }}
        lda (from),y
#if drawing.wide_kinds
        sta map_put_cell
        iny
        lda (from),y
        sta map_put_cell+1
#endif
        ldx column
        ldy row
        jsr map_put
        {{ add("at", "step", "step+1") }}
        inc column
        lda column
        cmp columns
        bne cell
        {{ add("first", "stride", "stride+1") }}
        inc row
        lda row
        cmp rows
        beq drawn
        jmp line
drawn:  rts
#endif
#endif
