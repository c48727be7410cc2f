#set is_sms = chip == "sms"
#set run = 2 if is_sms else 1
#set tables = ["cell_tiles"] if chip == "gb" else ["cell_tiles", "cell_attributes"]
#set lengths = [view[0] * cell[0] * run, view[1] * cell[1] * run]
{# How far a strip's attributes are from its tiles. #}
#set apart = 1 if is_sms else lengths[0] + lengths[1]
{% macro load(pair, name) %}
#if is_sms
        ld {{ pair }},({{ name }})
#else
        ld a,[{{ name }}]
        ld {{ pair[1] }},a
        ld a,[{{ name }}+1]
        ld {{ pair[0] }},a
#endif
{%- endmacro %}
{% macro store_hl(name) %}
#if is_sms
        ld ({{ name }}),hl
#else
        ld a,l
        ld [{{ name }}],a
        ld a,h
        ld [{{ name }}+1],a
#endif
{%- endmacro %}
{% macro follow(axis, name) %}
        {{- load("hl", "camera_" ~ name) }}
        ld b,l
        ld a,h
        or l
        jr z,first_{{ name }}
        dec hl                  ; so that the last tile is never beyond the level
first_{{ name }}:
        ld a,l
#for _ in range(3)
        srl h
        rra
#endfor
        ld l,a
        ld c,a
        ld [tile_{{ name }}],a
#if not is_sms
        ld a,b
#elif not axis
        ld a,{{ margin[0] }}
        sub b
#else
        call wrap               ; 256 rows are four more than a whole number of name tables
  #for _ in range(4)
        add a,h
  #endfor
        call wrap
        ld [top_row],a
        sub c
        add a,a
        add a,a
        add a,a
        add a,b
        sub {{ margin[1] or "8*ROWS" }}
        jr nc,scrolled
        add a,8*ROWS
scrolled:
#endif
        ld [scroll_{{ name }}],a
        ld de,{{ tiles[axis] - 1 }}
        add hl,de
#for _ in range(shift[axis])
        srl h
        rr l
#endfor
        ld de,{{ 65536 - view[axis] + 1 }}
        add hl,de
        jr c,inside_{{ name }}
        ld hl,0
inside_{{ name }}:
        {{- store_hl("view_" ~ name) }}
        ld a,c
#for _ in range(cell[axis])
        sub l
#endfor
        ld [skip_{{ name }}],a
{%- endmacro %}
{% macro prepare(axis, name) %}
#set own, other = ["x", "y"][axis], ["y", "x"][axis]
#set buffer = "strips+" ~ (lengths[0] if axis else 0)
; Prepares {{ name }} A of the window.
.scope prepare_{{ name }}
        push af
        ld {{ "c" if axis else "b" }},a
        ld {{ "b" if axis else "c" }},0
        call entry
        {{- store_hl(name ~ "_address") }}
#if not axis
        ld a,[tile_x]           ; the row is two runs, since it may wrap
        and 31
        ld b,a
        ld a,32
        sub b
        cp {{ tiles[0] }}
        jr c,wraps
        ld a,{{ tiles[0] }}
wraps:
  #if is_sms
        add a,a
        ld [first_run],a
  #else
        ld b,a
        call run_start
        {{- store_hl("first_run") }}
        ld a,{{ tiles[0] }}
        sub b
        call run_start
        {{- store_hl("second_run") }}
  #endif
#endif
        ld a,[skip_{{ own }}]
        ld e,a
        ld d,0
        ld hl,{{ buffer }}
#for _ in range(run)
        add hl,de
#endfor
        {{- store_hl(name ~ "_source") }}
        pop af
        ld hl,skip_{{ other }}
        add a,[hl]
        push af
#for _ in range(shift[1 - axis])
        srl a
#endfor
        ld de,cells
        call {{ name }}
        pop af
        ld hl,0                 ; which of each cell's tiles the strip starts with
#if cell[1 - axis] > 1
        ld bc,{{ 1 if axis else cell[0] }}*CELL_KINDS
        and {{ cell[1 - axis] - 1 }}
        jr z,found
find:   add hl,bc
        dec a
        jr nz,find
found:
#endif
#for table in tables|reverse
  #if not loop.last
        push hl
  #endif
        ld de,{{ table }}
        add hl,de
        ld de,{{ buffer }}+{{ 0 if loop.last else apart }}
  #if not loop.last
        call convert
        pop hl
  #endif
#endfor

; Looks each cell up in the table at HL, and writes its tiles to DE.
convert:
        {{- store_hl("table") }}
#if cell[axis] > 1
        ld bc,{{ cell[0] if axis else 1 }}*CELL_KINDS
#else
        ld b,h
        ld c,l
#endif
        ld hl,cells
next:   push hl
#if cell[axis] > 1
        ld a,[table]
        add a,[hl]
        ld l,a
        ld a,[table+1]
        adc a,0
        ld h,a
#else
        ld l,[hl]
        ld h,0
        add hl,bc
#endif
#for _ in range(cell[axis])
        ld a,[hl]
        ld [de],a
  #for _ in range(run)
        inc de
  #endfor
  #if not loop.last
        add hl,bc
  #endif
#endfor
        pop hl
        inc hl
        ld a,l
        cp lo(cells+{{ view[axis] }})
        jr nz,next
        ret
.end
{%- endmacro %}

; The window is the tiles that may be shown. It is kept in the name table, which wraps both ways.
.scope camera
.export draw, vblank
ROWS = {{ ring[1] }}
.ram is_ready, 1
.ram tile_x, 1                  ; the low bytes of the window's place in the level
.ram tile_y, 1
.ram skip_x, 1                  ; and its place in the view
.ram skip_y, 1
.ram scroll_x, 1
.ram scroll_y, 1
.ram row_address, 2             ; the high byte is 0 if there is nothing to write
.ram row_source, 2
.ram column_address, 2
.ram column_source, 2
#if is_sms
.ram top_row, 1                 ; the window's, in the name table
.ram first_run, 1               ; in bytes
#else
.ram first_run, 2               ; where to enter the copying
.ram second_run, 2
#endif
.ram table, 2
.ram cells, {{ [view[0], view[1]]|max }}
.ram strips, {{ (lengths[0] + lengths[1]) * (2 if chip == "gbc" else 1) }}
        ld a,[tile_x]
        push af
        ld a,[tile_y]
        push af
        call follow
        pop bc
        ld a,[tile_y]
        sub b
#if changes
        jr nz,crossed
        call redraw
        jr level
crossed:
#else
        jr z,level
#endif
        add a,a                 ; the first row if it went up, and otherwise the last
        ccf
        sbc a,a
        and {{ tiles[1] - 1 }}
        call prepare_row
level:  pop bc
        ld a,[tile_x]
        sub b
        jr z,ready
        add a,a
        ccf
        sbc a,a
        and {{ tiles[0] - 1 }}
        call prepare_column
ready:  ld a,1
        ld [is_ready],a
        ret

draw:   call follow
        xor a
#if changes
        ld [stale_rows],a
#endif
each:   push af
        call prepare_row
        call write
        pop af
        inc a
        cp {{ tiles[1] }}
        jr nz,each
        jr ready

follow: xor a
        ld [is_ready],a
        ld [row_address+1],a
        ld [column_address+1],a
        {{- follow(0, "x") }}
        {{- follow(1, "y") }}
        jp move
#if changes

.export refresh
.ram stale_row, 1               ; as tile_y counts
.ram stale_rows, 1
refresh:
        ld hl,view_y
        add a,[hl]
  #for _ in range(shift[1])
        add a,a
  #endfor
        ld b,a
        ld hl,stale_rows
        ld a,[hl]
        or a
        ld a,0
        ret nz
        ld [hl],{{ cell[1] }}
        dec hl
        ld [hl],b
        inc a
        ret

redraw: ld hl,stale_rows
        ld a,[hl]
        or a
        ret z
        dec [hl]
        dec hl
        ld a,[hl]
        inc [hl]
        sub b
        cp {{ tiles[1] }}
        ret nc
#endif
{{ prepare(0, "row") }}
{{ prepare(1, "column") }}

; Points HL at the name table's entry for column C and row B of the window.
entry:
#if is_sms
        ld a,[top_row]
        add a,b
        call wrap
#else
        ld a,[tile_y]
        add a,b
        and ROWS-1
#endif
        ld l,a
        ld h,0
#for _ in range(5)
        add hl,hl
#endfor
        ld a,[tile_x]
        add a,c
        and 31
        or l
        ld l,a
#if is_sms
        add hl,hl
#endif
        ld de,{{ map + (16384 if is_sms else 0) }}
        add hl,de
        ret

#if is_sms
wrap:   sub ROWS
        jr nc,wrap
        add a,ROWS
        ret

vblank: ld hl,is_ready
        srl (hl)
        ret nc
        ld hl,(scroll_x)
        ld c,{{ port.address }}
        ld de,$8889             ; the registers for x and y
        out (c),l
        nop
        out (c),d
        nop
        out (c),h
        nop
        out (c),e
write:  ld c,{{ port.data }}
        ld de,(row_address)
        ld a,d
        or a
        jr z,write_column
        call seek
        ld hl,(row_source)
        ld a,(first_run)
        ld b,a
        otir
        sub {{ 2 * tiles[0] }}
        jr z,write_column
        neg
        ld b,a
        ld a,e
        and %11000000
        ld e,a
        call seek
        otir
write_column:
        ld de,(column_address)
        ld a,d
        or a
        ret z
        ld hl,(column_source)
        ld b,{{ 2 * tiles[1] }}
lower:  call seek
        outi
        outi
        ret z
        ld a,e
        add a,64
        ld e,a
        adc a,d
        sub e
        ld d,a
        cp {{ (map + 16384 + 64 * ring[1]) // 256 }}
        jr nz,lower
        ld d,{{ (map + 16384) // 256 }}
        jr lower

seek:   ld a,e
        out ({{ port.address }}),a
        ld a,d
        out ({{ port.address }}),a
        ret
#else
; Points HL at the code that copies A tiles of a row.
run_start:
        ld c,a
        ld a,{{ tiles[0] }}
        sub c
        ld e,a
        ld d,0
        ld hl,copy_row
        add hl,de
        add hl,de
        add hl,de
        ret

vblank: ld hl,is_ready
        srl [hl]
        ret nc
        ld a,[scroll_y]
        ldh [$FF42],a           ; SCY
        ld a,[scroll_x]
        ldh [$FF43],a           ; SCX
write:
#if chip == "gbc"
        ld a,1
        ld bc,{{ apart }}
        call bank
        xor a
        ld b,a
        ld c,a
bank:   ldh [$FF4F],a           ; VBK
#endif
        ld hl,column_address
        ld a,[hl+]
        ld e,a
        ld a,[hl+]
        or a
        jr z,write_row
        ld d,a
        ld a,[hl+]
        ld h,[hl]
        ld l,a
#if chip == "gbc"
        add hl,bc
        push bc
#endif
        ld b,h
        ld c,l
        ld h,d
        ld l,e
        ld de,32
#for _ in range(tiles[1])
        ld a,[bc]
        ld [hl],a
  #if not loop.last
        inc bc
        add hl,de
        res 2,h                 ; from the end of the name table to its start
  #endif
#endfor
#if chip == "gbc"
        pop bc
#endif
write_row:
        ld hl,row_address
        ld a,[hl+]
        ld e,a
        ld a,[hl+]
        or a
        ret z
        ld d,a
        ld a,[hl+]
        ld h,[hl]
        ld l,a
#if chip == "gbc"
        add hl,bc
#endif
        {{- load("bc", "first_run") }}
        call enter
        ld a,e
        sub 32
        ld e,a
        {{- load("bc", "second_run") }}
enter:  push bc
        ret
copy_row:
#for _ in range(tiles[0])
        ld a,[hl+]
        ld [de],a
        inc e
#endfor
        ret
#endif
.end
