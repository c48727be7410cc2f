; Unpacks tokens: single tiles, and runs that are made from earlier cells.
#set several = codes|length > 1
#set long = access == "whole" and (area > 256 or (several and area == 256))
#set kinds = tested|map(attribute="kind")|list
#set code = "(code),y" if several else "code0,y"
#set reads = "far" in kinds or "verbatim" in kinds
#set farthest = backs|max if backs else 0
#macro read_byte()
        ldx #0
        lda (src,x)
        inc src
        bne same_page
        inc src+1
same_page:
#endmacro
#macro put(again, near, then)
        sta (dest),y
        iny
        cpy count
        bne {{ again }}
        {{ "beq" if near else "jmp" }} {{ then }}
#endmacro
.zp bits, 1                     ; the bits still to use, and a 1 after them
.zp stop, {{ 2 if long else 1 }}        ; where the destination ends
#if several
.zp code, 2
#endif
#if base
#for byte in ["src", "src+1", "dest", "dest+1"]
        lda {{ byte }}
        pha
#endfor
        lda #lo(base)
        sta src
        lda #hi(base)
        sta src+1
        jsr screen
#for byte in ["dest+1", "dest", "src+1", "src"]
        pla
        sta {{ byte }}
#endfor
screen:
#endif
        lda dest
#if access == "rows" or long or area < 256
        clc
        adc {{ "length" if access == "rows" else "#" ~ area % 256 }}
#endif
        sta stop
#if long
        lda dest+1
        adc #{{ area // 256 }}
        sta stop+1
#endif
#if access == "whole"
        lda #$80
        sta bits
#endif
#if several
        ldy #0
        beq first
#endif
token:  ldy #0
        tya
level:  asl bits                ; go down the code, a bit at a time
        bne branch
        jsr refill
branch: rol a
        sec
        sbc {{ code }}
        iny
        cmp {{ code }}
        bcc level
        tay
        lda {{ code }}
        ldy #0
#if runs
.zp count, 1
        sty count
        cmp #{{ 256 - runs }}
        bcs digit
#elif shift
        clc
#endif
#if shift
        adc #{{ shift }}
#endif
        sta (dest),y
        iny
literal_done:
#if literal_code
        lda #lo(code1)
        ldx #hi(code1)
        bne chosen
#endif
ran:                            ; Y cells have been written
#if background is not none
        cmp #{{ background }}       ; this tile has a code for what follows it
        bne first
        lda #lo(code{{ codes|length - 1 }})
        ldx #hi(code{{ codes|length - 1 }})
        bne chosen
#endif
#if several
first:  lda #lo(code0)
        ldx #hi(code0)
chosen: sta code
        stx code+1
#endif
        tya
        clc
        adc dest
        sta dest
        bcc check
        inc dest+1
check:  cmp stop
        bne token
#if long
        lda dest+1
        cmp stop+1
        bne token
#endif
        rts
#if runs

longer: asl bits                ; the length is a 1, and then a bit for each turn that it takes A to carry
        bne digit
        jsr refill
digit:  rol count
        adc #{{ backs|length }}
        bcc longer
        tax                     ; which leaves the kind of run
#endif
#if farthest
.zp from, 2
        lda backs,x
#for kind in kinds
#if kind == "far"
        cpx #{{ loop.index0 }}
        bne placed
        jsr read                ; the stream says where to copy from
        ldx #{{ loop.index0 }}
placed:
#endif
#endfor
        clc
        adc dest
        sta from
        lda dest+1
        adc {{ "pages,x" if farthest > 256 else "#255" }}
        sta from+1
.tables
backs:                          ; how far back each kind of run reads, negated
#for back in backs
        .byte {{ (65536 - back) % 256 }}
#endfor
#if farthest > 256
pages:
#for back in backs
        .byte {{ (65536 - back) // 256 % 256 }}
#endfor
#endif
.code
#endif
#set copying = copies or "far" in kinds
#for op in tested if op.kind != "far"
#set this = loop.index0
#if copying or not loop.last
        dex
        bpl not{{ this }}
#endif
#if op.kind == "fill"
        lda #{{ op.value }}
#endif
run{{ this }}:
#if op.kind == "keep"
        lda (dest),y            ; leave the base screen's cells
#elif op.kind == "follow"
        lda (from),y            ; each tile is the usual one for an earlier cell
        tax
        lda usual{{ this }}-{{ op.value }},x
#elif op.kind == "step"
        lda (from),y            ; count on from earlier cells
        clc
        adc #{{ op.value }}
#elif op.kind == "verbatim"
        jsr read                ; the tiles are in the stream
#endif
{{ put("run" ~ this, this < 2, "literal_done" if op.kind == "verbatim" else "ran") }}
not{{ this }}:
#endfor
#if copying
copy:   lda (from),y
{{ put("copy", tested|length < 2, "ran") }}
#endif

refill: pha
#if reads
        jsr read
#else
{{ read_byte() }}
#endif
        rol a
        sta bits
        pla
        rts
#if reads
read:
{{ read_byte() }}
        rts
#endif
#if access == "rows"
open:   lda #$80
        sta bits
        rts
#endif
