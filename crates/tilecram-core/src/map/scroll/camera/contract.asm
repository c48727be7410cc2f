#set is_nes = chip == "nes"
; camera_x and camera_y are words: the level's pixel at the top left of the {{ pixels[0] }}x{{ pixels[1] }} that are shown.
; They must keep those inside the level. These routines set x and y, and call move.
; camera_draw draws all that is shown. Call it after open or a jump, with the display off.
; camera prepares the strips that come into view. Call it once a frame, after moving at most 8 pixels each way.
; camera_vblank writes them and sets the scroll. Call it in VBlank, after each of those. It may interrupt camera.
#if changes
; camera_refresh has a row of the view drawn again, over the next frames. It gives 1 in A, or 0 if it is busy with another.
;   row             A
#endif
#if is_nes
; The cartridge must have vertical mirroring. The top and bottom 8 lines, which a television hides, are not kept right.
; camera_vblank writes camera_control to PPUCTRL, with its own low three bits. camera_draw clears PPUCTRL.
#elif chip == "sms"
; Keep interrupts off during camera_draw.
  #if tiles[0] == 32
; Bit 5 of VDP register 0 must be set, to blank the left 8 pixels.
  #endif
#elif chip == "gbc"
; They leave VBK as 0.
#endif
CAMERA_WIDTH = {{ pixels[0] }}      ; pixels
CAMERA_HEIGHT = {{ pixels[1] }}
.export CAMERA_WIDTH, CAMERA_HEIGHT, camera, camera_x, camera_y
.ram camera_x, 2
.ram camera_y, 2
