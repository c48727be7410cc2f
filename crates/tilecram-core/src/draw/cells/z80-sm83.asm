{% macro times(register, number) %}
    ld a,{{ register }}
#for digit in digits[number]
    add a,a
  #if digit
    add a,{{ register }}
  #endif
#endfor
{%- endmacro %}
{% macro advance(bytes, crosses_pages) %}
#if bytes <= 4
  #for _ in range(bytes)
    inc {{ "de" if crosses_pages else "e" }}
  #endfor
#else
    ld a,e
    add a,{{ bytes % 256 }}
    ld e,a
  #if crosses_pages
    ld a,d
    adc a,{{ bytes // 256 }}
    ld d,a
  #endif
#endif
{%- endmacro %}
{% macro line(is_last) %}
#if port
    ld a,e
    out ({{ port.address }}),a
    ld a,d
    out ({{ port.address }}),a
#endif
#for x in range(width)
  #if chip in ["gb", "gbc"]
    ld a,[hl]
    ld [de],a
  #elif chip == "tms9918"
    ld a,[hl]
    out ({{ port.data }}),a
  #else
    call tile
  #endif
  #if not (is_last and loop.last) or chip == "gbc"
    add hl,bc
  #endif
  #if not (loop.last or port)
    {{- advance(run, chip == "cpc") }}
  #endif
#endfor
#if not is_last
    {{- advance(pitch if port else pitch - (width - 1) * run, true) }}
#endif
{%- endmacro %}
#set origin = origin + (16384 if port else 0)
.export show, put
.scope show
    ld h,d
    ld l,e
    ld de,{{ origin }}
row:
    push bc
    push de
cell:
    push bc
    ld a,[hl+]
#if wide
    ld c,a
    ld a,[hl+]
    push hl
    ld l,c
    ld h,a
#else
    push hl
    ld l,a
    ld h,0
#endif
    call put_plot
    pop hl
    pop bc
    {{- advance(width * run, chip == "cpc") }}
    dec c
    jr nz,cell
    pop de
    {{- advance(height * pitch, true) }}
    pop bc
    djnz row
    ret
.end

.scope put
#if not wide
    ld l,a
    ld h,0
#endif
    push hl
    {{- times("d", height * pitch // 16) }}
    ld l,a
    ld h,0
    ld d,h
    add hl,hl
    add hl,hl
    add hl,hl
    add hl,hl
#if width * run > 1
    {{- times("e", width * run) }}
    ld e,a
#endif
    add hl,de
    ld de,{{ origin }}
    add hl,de
    ld d,h
    ld e,l
    pop hl

; Draws the cell in HL at DE, and keeps DE. HL then goes down the rows of the tables.
plot:
    ld bc,{{ "cell_attributes" if chip == "gbc" else "cell_tiles" }}
    add hl,bc
#if width * height > 1 or chip == "gbc"
    ld bc,CELL_KINDS
#endif
#if chip == "gbc"
    ld a,1
    call bank
    xor a
bank:
    ldh [$FF4F],a           ; VBK
#endif
#if width * height > 1
    push de
#endif
#if height > 2
    ld a,{{ height }}
line:
    push af
    {{- line(false) }}
    pop af
    dec a
    jr nz,line
#else
  #for y in range(height)
    {{- line(loop.last) }}
  #endfor
#endif
#if width * height > 1
    pop de
#endif
    ret

#if chip == "sms"
tile:
    push hl
    push bc
    ld a,[hl]
    out ({{ port.data }}),a
    ld bc,cell_attributes-cell_tiles
    add hl,bc
    ld a,[hl]
    out ({{ port.data }}),a
    pop bc
    pop hl
    ret
#elif chip in ["spectrum", "cpc"]
tile:
    push hl
    push de
    push bc
  #if chip == "spectrum"
    push hl
    ld bc,cell_attributes-cell_tiles
    add hl,bc
    ld a,[hl]
    ld [de],a
    pop hl
    ld a,d                  ; from the attribute to the top line
    add a,a
    add a,a
    add a,a
    xor {{ 128 if map == 16384 else 0 }}
    ld d,a
  #endif
  #if wide_tiles
    ld a,[hl]
    ld bc,cell_pages-cell_tiles
    add hl,bc
    ld h,[hl]
    ld l,a
  #else
    ld l,[hl]
    ld h,0
  #endif
  #for _ in digits[8 * run]
    add hl,hl
  #endfor
    ld bc,tiles
    add hl,bc
    ld bc,$08FF             ; eight lines, with C too high for ldi to borrow from B
pixels:
  #if chip == "spectrum"
    ld a,[hl+]
    ld [de],a
    inc d
  #else
    push de
    #for _ in range(run)
    ldi
    #endfor
    pop de
    ld a,d
    add a,8
    ld d,a
  #endif
    djnz pixels
    pop bc
    pop de
    pop hl
    ret
#endif
.end
