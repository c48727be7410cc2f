; Expands block numbers into {{ block.width }}x{{ block.height }} blocks, a row of cells at a time.
.ram plane, 2                   ; the part of the table that holds this row of every block
#macro load_plane()
        ld hl,plane
        ld a,[hl+]
        ld h,[hl]
        ld l,a
#endmacro
#if access == "rows"
.ram band, 1                    ; rows left before the next row of numbers is needed
        push bc
        ld hl,band
        dec [hl]
        jr nz,same_band
        ld [hl],{{ block.height }}
        push de
        call next_row
        pop de
        ld hl,table
        jr draw
same_band:
{{ load_plane() }}
        ld bc,{{ plane }}
        add hl,bc
#else
        ld bc,{{ size.height % 256 * 256 + block.height - offset[1] }}   ; B: rows left; C: rows left in this band of blocks
        push hl
        ld hl,table+{{ offset[1] * plane }}
#endif
draw:   ld a,l
        ld [plane],a
        ld a,h
        ld [plane+1],a
#if access == "rows"
        pop bc
        ld hl,row
#else
        pop hl
        push hl
        push bc
        ld c,lo({{ size.width }})
#endif
#if clipped
        ld b,{{ offset[0] }}    ; the column within the block
#endif
block:  ld a,[hl+]
        push hl
        push de
        ld e,a
        ld d,0
{{ load_plane() }}
#for _ in range(block.width)
        add hl,de
#endfor
#if offset[0]
        ld e,b
        add hl,de
#endif
        pop de
#if clipped
cell:   ld a,[hl+]
        ld [de],a
        inc de
        dec c
        jr z,drawn
        inc b
        ld a,b
        sub {{ block.width }}
        jr nz,cell
        ld b,a
        pop hl
        jr block
drawn:  pop hl
#else
#for _ in range(block.width)
        ld a,[hl+]
        ld [de],a
        inc de
        dec c
#endfor
        pop hl
        jr nz,block
#endif
#if access == "rows"
        ret
open:   ld a,1
        ld [band],a
#else
{{ load_plane() }}
        ld bc,{{ plane }}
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
        dec b
        jr nz,draw
        pop hl
#endif
        ret
.tables
table:
{{ table }}
