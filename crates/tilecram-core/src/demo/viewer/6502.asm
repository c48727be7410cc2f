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
viewer:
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
#if drawing.access == "whole"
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
held:   jsr scan
        beq held
wait:   jsr scan
        bne wait
        ldy keys+2,x
        lda links+1,y
        beq wait
        sta from+1
        lda links,y
        sta from
        jmp enter

; Sets Z if a key is down, with X at its entry.
scan:   ldx #10                 ; outlast a bouncing contact
settle: dey
        bne settle
        dex
        bne settle
try:    jsr read_row
        and keys+1,x
        beq found
        inx
        inx
        inx
        cpx #3*KEYS
        bne try
        txa
found:  rts

; Carries out the list of loads.
load:   ldy #LOAD_BYTES-1
entry:  lda (list),y
        sta length,y
        dey
        bpl entry
        ora length+1
        beq found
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
; A picture is shorter than 256 bytes, so an offset into one is a byte.
.zp remaining, 1
draw:   {{ set("list", "lines") }}
row:    lda #0
line:   sta offset
        ldy #1
        lda (list),y
        tax
        dey
        lda (list),y
        jsr seek
        {{ add("list", "#2", "#0") }}
        {{ move("at", "first") }}
        lda columns
        sta remaining
cell:   ldy #0
        lda (at),y
        asl a
        tay
        {{ move("from", "pictures") }}
        bcc low
        inc from+1
low:    lda (from),y
        tax
        iny
        lda (from),y
        stx from
        sta from+1
        ldy offset
        ldx #RUN
run:    lda (from),y
        sta VIDEO_DATA
        iny
        dex
        bne run
        {{ add("at", "step", "step+1") }}
        dec remaining
        bne cell
        tya
        cpy #PICTURE_BYTES
        bne line
        {{ add("first", "stride", "stride+1") }}
        dec rows
        beq drawn
        jmp row
drawn:  rts
#endif
