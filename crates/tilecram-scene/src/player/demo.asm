; The least that a game does to play a scene. The prover runs this too.
SPRITE_PAGE = $C0
BANK_VARIABLE = $C0FF

.code
main:
    di
    ld sp,$E000
    ld hl,SPRITE_PAGE * 256
    xor a
    ldh [$FFFF],a
blank:
    ld [hl+],a
    bit 0,h
    jr z,blank
    ld [$2000],a
    ld a,SPRITE_PAGE
    ld de,BANK_VARIABLE
    call scene_start_banked
play:
    call scene_frame
played:
    jr play
