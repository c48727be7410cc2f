{# Moves one coordinate by the two lowest bits of B, which it shifts out, and keeps it inside the level. #}
{% macro steer(axis, name, side) %}
        ld hl,map_level_{{ side }}
        ld a,[hl+]
        ld h,[hl]
        ld l,a
#for _ in range(shift[axis])
        add hl,hl
#endfor
        ld de,0-map_CAMERA_{{ side|upper }}
        add hl,de
        ld d,h
        ld e,l
        ld hl,map_camera_{{ name }}
        call steer
{%- endmacro %}
SPEED = 3                       ; pixels a frame
.ram level, 1

main:   xor a
        ld [level],a
#if chip == "sms"
        ld de,$8026             ; blank the left column
        call control
        ld de,$3F00             ; no sprites
        call seek
        ld a,$D0
        out (VDP_DATA),a
#else
        ld a,{{ "%10010001" if tiles == 32768 else "%10000001" }}
        ldh [CONTROL],a
#endif
        call map_load
start:  ld hl,map_camera_x
        xor a
#for _ in range(4)
        ld [hl],a
        inc hl
#endfor
        ld a,[level]
        call map_open
        call map_camera_draw
        call map_camera_vblank
        call show
held:   call read_pad
        bit 4,b
        jr nz,held

frame:  call read_pad
        bit 4,b
        jr nz,next_level
        {{- steer(0, "x", "width") }}
        {{- steer(1, "y", "height") }}
        call map_camera
#if chip == "sms"
        in a,(VDP_CONTROL)      ; forget a frame that has passed
blank:  in a,(VDP_CONTROL)
        rla
        jr nc,blank
#else
shown:  ldh a,[LY]
        cp 144
        jr z,shown
blank:  ldh a,[LY]
        cp 144
        jr nz,blank
#endif
        call map_camera_vblank
        jr frame

next_level:
        call hide
        ld a,[level]
        inc a
        cp lo(map_SCREEN_COUNT)
        jr nz,chosen
        xor a
chosen: ld [level],a
        jp start

; Gives in B a bit for each of the keys that is down, the first lowest.
.scope read_pad
        ld hl,keys_end-1
        ld de,256*KEYS
key:    dec hl
        dec hl
        ld a,[hl+]
        call read_row
        and [hl]
        sub 1
        rl e
        dec hl
        dec hl
        dec d
        jr nz,key
        ld b,e
        ret
.end

; Moves the word at HL, from 0 up to DE.
.scope steer
        push hl
        ld a,[hl+]
        ld h,[hl]
        ld l,a
        ld c,SPEED
pixel:  bit 0,b
        jr z,forward
        ld a,h
        or l
        jr z,forward
        dec hl
forward:
        bit 1,b
        jr z,moved
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jr nc,moved
        inc hl
moved:  dec c
        jr nz,pixel
        ld d,h
        ld e,l
        pop hl
        ld [hl],e
        inc hl
        ld [hl],d
        srl b
        srl b
        ret
.end
