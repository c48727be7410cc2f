#set far = rules|length > 256
#set moving = access == "rows" or counters
#set operation = "operation" if far else "operations,x"
#if far
; `rule_at` walks the rules. Y is mostly the operation.
.zp rule_at, 2
.zp operation, 1
#else
; X numbers the rule, and Y is mostly its operation.
#endif
#if moving
; `dest` moves along 256 bytes behind the cell, so that Y reaches the cells before it.
#endif
#macro read_back()
#if moving
        tay
#endif
#if access == "rows"
        lda (dest),y
#else
        adc done                ; cells before the first read as 0
#if not moving
        tay
#endif
        lda #0
        bcc read
        lda (dest),y
read:
#endif
#endmacro
#macro start_stream()
        lda #$80                ; no unread bits, and a state of 1
        sta bits
        asl a
#if access == "rows" and counts_rows
        sta row
#elif access == "whole"
        sta done
#endif
        ldx #1
        stx state
#endmacro
.zp held, 1
.zp tile, 1
.zp state, 1
.zp bits, 1
.zp scratch, 1
#if access == "whole"
.zp done, 1
#endif
#if counters and access == "whole"
.zp column, 1
#endif
#if counts_rows or (counters and access == "whole")
.zp row, 1
#endif
#if moving
        dec dest+1
#endif
#if access == "rows"
        ldy #255
        lda (dest),y
#else
#if counters
        lda #{{ counters.column }}
        sta column
        lda #{{ counters.row }}
        sta row
#endif
{{ start_stream() }}
#endif
cell:
        ldx #{{ spare }}
        stx tile
#if far
        ldx #lo(rules-2)
        stx rule_at
        ldx #hi(rules-2)
        stx rule_at+1
hold:   sta held
rule:   lda #2
advance:
        clc
        adc rule_at
        sta rule_at
        bcc fetch
        inc rule_at+1
fetch:  ldy #1
        lda (rule_at),y
        sta operation
        lsr a
        dey
        lda (rule_at),y
#else
        ldx #255
hold:   sta held
rule:   inx
        lda operations,x
        lsr a
        lda operands,x
#endif
        bcs known
#if specials
        jsr predict
#else
{{ read_back() }}
#endif
known:  ldy {{ operation }}
        bmi guess
#if holds
        cpy #%01000000
        beq hold
#endif
        cmp held
        beq rule
#if orders
        bcs skip
        cpy #%01000000
        bcs rule
#endif
skip:   tya
#if far
        and #%00111110
        tay
        iny
        iny
        tya
        bne advance
#else
        lsr a
        and #%00011111
        stx scratch
        clc
        adc scratch
        tax
        bcc rule
#endif

wrong:  sbc scratch
        sbc scratch
        sta state
        jmp rule

guess:  cmp tile
        beq rule
        sta tile
        iny
        sty scratch
        lda state
        bmi decide
fill:   jsr next_bit
        rol a
        bpl fill
decide: ldy scratch
        bne toss
        sta state
        lda #{{ seed }}
plain:  jsr next_bit
        rol a
        bcc plain
        bcs decided
toss:   cmp scratch
        bcs wrong
        adc scratch
        sta state
        lda tile
decided:
#if moving
        inc dest
        bne moved
        inc dest+1
moved:  ldy #255
        sta (dest),y
#endif
#if access == "rows"
        dec length
        beq finish
        jmp cell
finish:
#if counts_rows
        dec row
#endif
        rts

open:
{{ start_stream() }}
#elif counters
        cpy done                ; the count stays at 255
        beq count
        inc done
count:  dec column
        bne more
#if counters.reload
        ldx #{{ counters.reload }}
        stx column
#endif
        dec row
        beq finish
more:   jmp cell
finish:
#else
        ldy done
        sta (dest),y
        iny
        sty done
#if cells < 256
        cpy #{{ cells }}
#endif
#if far
        beq finish
        jmp cell
finish:
#else
        bne cell
#endif
#endif
        rts

next_bit:
        asl bits
        bne shifted
        pha
        ldy #0
        lda (src),y
        rol a                   ; the marker that fell out goes in behind the new bits
        sta bits
        pla
        inc src
        bne shifted
        inc src+1
shifted:
        rts
#if specials

predict:
        adc #{{ specials|length }}
        bcs special
back:
{{ read_back() }}
        rts
special:
#for special in specials
#if not loop.last
#if loop.index == 2
        tay
#endif
#if not loop.first
        dey
#endif
        bne special{{ loop.index }}
#endif
; {{ names[loop.index0] }}
#if special.kind in ["plus", "usual"]
        lda #lo(-{{ special.back + (0 if moving else 1) }})
#if moving and access == "whole"
        clc
#endif
        jsr back
#endif
#if special.kind == "plus"
        clc
        adc #{{ special.step }}
#elif special.kind == "usual"
        tay
        lda usual{{ loop.index }},y
.tables
usual{{ loop.index }}:
{{ tables[loop.index0] }}
.code
#elif special.kind == "mirror" and counters
        lda column
        asl a
        sec
        sbc #lo({{ width + 1 }})
        clc
#elif special.kind == "mirror"
        lda done
        and #{{ width - 1 }}
        asl a
        eor #255
        clc
        adc #lo({{ width }})
        clc
#else
        lda {{ "done" if special.kind == "cell" else "length" if special.kind == "column" and access == "rows" else special.kind }}
#if special.mask is defined and special.mask != 255
        and #{{ special.mask }}
#endif
#endif
        {{ "bcc back" if special.kind == "mirror" else "rts" }}
#if not loop.last
special{{ loop.index }}:
#endif
#endfor
#endif

.tables
#if far
rules:
#for rule in rules
        .byte {{ rule.operand }},{{ rule.operation }} ; {{ rule.comment }}
#endfor
#else
operands:
#for rule in rules
        .byte {{ rule.operand }} ; {{ rule.comment }}
#endfor
operations:
#for line in rules|batch(16)
        .byte {{ line|map(attribute="operation")|join(",") }}
#endfor
#endif
