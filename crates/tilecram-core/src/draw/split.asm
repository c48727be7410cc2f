; The picture has more tiles than a map can name, so bit 4 of LCDC must be set above SPLIT_LINE and clear from there
; down. split sees to that, if the game calls it whenever LY equals LYC: enable that interrupt with bit 6 of STAT.
; It sets LYC itself, changes only AF, and waits for the end of the line.
.export split
.scope split
LCDC = $FF40
STAT = $FF41
LY = $FF44
LYC = $FF45
    ldh a,[LY]
    cp SPLIT_LINE-1
    jr z,wait
    ldh a,[LCDC]
    set 4,a
    ldh [LCDC],a
    ld a,SPLIT_LINE-1
    jr arm
wait:
    ldh a,[STAT]
    and 3
    jr nz,wait
    ldh a,[LCDC]
    res 4,a
    ldh [LCDC],a
    ld a,144                ; the first line below the display
arm:
    ldh [LYC],a
    ret
.end
