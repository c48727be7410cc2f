; Expands block numbers into {{ block.width }}x{{ block.height }} blocks, a row of cells at a time.
.ram plane, 2                   ; the part of the table that holds this row of every block
#if access == "rows"
.ram band, 1                    ; rows left before the next row of numbers is needed
        push bc
        ld hl,band
        dec (hl)
        jr nz,same_band
        ld (hl),{{ block.height }}
        push de
        call next_row
        pop de
        ld hl,table
        jr draw
same_band:
        ld hl,(plane)
        ld bc,{{ plane }}
        add hl,bc
draw:   ld (plane),hl
        pop bc
        ld hl,row
#else
        ld bc,{{ size.height % 256 * 256 + block.height - offset[1] }}   ; B: rows left; C: rows left in this band of blocks
        push hl
        ld hl,table+{{ offset[1] * plane }}
draw:   ld (plane),hl
        pop hl
        push hl
        push bc
        ld bc,{{ size.width }}
#endif
#if clipped
        ld a,{{ offset[0] }}    ; the column within the block
#endif
block:  push hl
        push de
        ld e,(hl)
        ld d,0
        ld hl,(plane)
#for _ in range(block.width)
        add hl,de
#endfor
#if offset[0]
        ld e,a
        add hl,de
#endif
        pop de
#if clipped
cell:   ldi
        jp po,drawn
        inc a
        cp {{ block.width }}
        jr c,cell
        xor a
        pop hl
        inc hl
        jr block
drawn:  pop hl
#else
#for _ in range(block.width)
        ldi
#endfor
        pop hl
        inc hl
        jp pe,block
#endif
#if access == "rows"
        ret
open:   ld a,1
        ld (band),a
#else
        ld hl,(plane)
        ld c,lo({{ plane }})    ; B is still zero
#if plane > 255
        ld b,hi({{ plane }})
#endif
        add hl,bc
        pop bc
        dec c
        jr nz,same_band
        pop hl
        ld a,b
        ld bc,{{ across }}
        add hl,bc
        ld b,a
        ld c,{{ block.height }}
        push hl
        ld hl,table
same_band:
        djnz draw
        pop hl
#endif
        ret
.tables
table:
{{ table }}
