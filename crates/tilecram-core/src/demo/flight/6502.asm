{# Moves one coordinate by the two lowest bits of `pad`, which it shifts out, and keeps it inside the level. #}
{% macro steer(axis, side) %}
        lda map_level_{{ side }}
        sta most
        lda map_level_{{ side }}+1
#for _ in range(shift[axis])
        asl most
        rol a
#endfor
        tay
        lda most
        sec
        sbc #lo(map_CAMERA_{{ side|upper }})
        sta most
        tya
        sbc #hi(map_CAMERA_{{ side|upper }})
        sta most+1
        ldx #{{ 2 * axis }}
        jsr steer
{%- endmacro %}
SPEED = 3                       ; pixels a frame
.zp level, 1
.zp pad, 1
.zp most, 2

main:   lda #0
        sta level
        jsr map_load
start:  lda #0
#for byte in range(4)
        sta map_camera_x+{{ byte }}
#endfor
        lda level
        jsr map_open
        jsr map_camera_draw
        lda #{{ "$90" if tiles else "$80" }}
        sta map_camera_control
        bit PPUSTATUS           ; so that the first interrupt is at the start of a VBlank
        sta PPUCTRL
first:  lda map_camera_is_ready
        bne first
        lda #%00001010          ; the background, up to the left edge
        sta PPUMASK
held:   jsr read_pad
        bne held

frame:  jsr read_pad
        bne next_level
        {{- steer(0, "width") }}
        {{- steer(1, "height") }}
        jsr map_camera
waiting:
        lda map_camera_is_ready
        bne waiting
        jmp frame

next_level:
        lda #0
        sta map_camera_control
        sta PPUCTRL
        jsr hide
        ldx level
        inx
        cpx #lo(map_SCREEN_COUNT)
        bne chosen
        ldx #0
chosen: stx level
        jmp start

; Polling for VBlank would miss one now and then.
nmi:    pha
        txa
        pha
        tya
        pha
        jsr map_camera_vblank
        pla
        tay
        pla
        tax
        pla
        rti

; Gives in `pad` a bit for each of the keys that is down, the first lowest. Clears Z if the last is.
.scope read_pad
        jsr read_row
        tay
        ldx #3*KEYS
        lda #0
        sta pad
key:    tya
        and keys-2,x
        eor keys-2,x
        cmp #1
        rol pad
        dex
        dex
        dex
        bne key
        lda pad
        and #16
        rts
.end

; Moves the coordinate that is X bytes from camera_x, from 0 up to `most`.
.scope steer
        ldy #SPEED
pixel:  lda pad
        lsr a
        bcc forward
        lda map_camera_x,x
        bne back
        lda map_camera_x+1,x
        beq forward
        dec map_camera_x+1,x
back:   dec map_camera_x,x
forward:
        lda pad
        and #2
        beq moved
        lda map_camera_x,x
        cmp most
        lda map_camera_x+1,x
        sbc most+1
        bcs moved
        inc map_camera_x,x
        bne moved
        inc map_camera_x+1,x
moved:  dey
        bne pixel
        lsr pad
        lsr pad
        rts
.end
