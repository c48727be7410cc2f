; A scene for the {{ "Game Boy Color" if colour else "Game Boy" }}. Made by tilecram; the code is under 0BSD.
;
; Call `start` once, `frame` once a frame until it returns 0, and then `finish`. Every routine changes AF, BC, DE and
; HL, and may turn interrupts on.
#if scene.bands > 1
; The game's STAT interrupt, at $0048, must jump to `split` while the scene plays.
#endif
#if scene.bank
; The player belongs in bank 0. It selects banks by writing to $2000. After `start` it leaves bank 1 selected, and after
; `start_banked` whichever bank the game had.
#endif

FRAMES = {{ scene.frames }} ; the length of the scene
.export FRAMES
#if scene.box_address
BOX = {{ scene.box_address }} ; the address of the game's top-left cell; its rows are 32 bytes apart
.export BOX
#endif
#if shared

.code
.export start, start_banked
start: ; Loads the first picture with the LCD off. A is the high byte of the game's copy of OAM.
    ld hl,first_values
    jp load_scene
start_banked: ; The same, and DE points to the byte in which the game notes the ROM bank that is selected.
    ld hl,first_values
    jp load_banked_scene
#else
#for name in settings
{{ name }} = {{ scene[name] }}
#endfor
#endif

.tables
; What the player's HRAM starts as.
first_values:
    ldh [$FF46],a           ; OAM DMA
    ld a,40
sending:
    dec a
    jr nz,sending
    ret
    .word buffer, buffer, buffer+{{ scene.lead }}, {{ "$4000" if scene.bank else "stream" }}
    .byte $80
#if banked
    .byte {{ scene.bank }}
#endif
#if loops
    .word {{ "$4000" if scene.bank else "stream" }}+{{ scene.loop_offset }}
#if banked
    .byte {{ scene.loop_bank }}
#endif
#endif
#if guards
    .byte 0, 0
#endif
#if shared
#for name in settings
    .byte {{ scene[name] }}{{ " " * 8 }}; {{ name }}
#endfor
#endif
