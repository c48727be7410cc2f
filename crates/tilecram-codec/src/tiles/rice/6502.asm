; Unpacks tiles from (src) to {{ "video RAM" if port else "(dest)" }}, by asking about each pixel. Changes A, X, Y, src and dest.
#macro read_bit(label)
#if fast
    asl bits
    bne {{ label }}
    jsr fetch
{{ label }}:
#else
    jsr next_bit
#endif
#endmacro
.ram counts, {{ contexts }}             ; for each context, the usual answers still to come
.ram kinds, {{ contexts }}              ; its step, + 128 if the usual answer is yes
.ram endings, {{ contexts }}            ; bit 7 is set if the unusual answer follows this run, and bit 6 for the run before
.zp bits, 1                 ; the unread bits, then a 1
.zp step, 1
    ldx #0
    lda (src,x)
    sta bits
context:
    lda #0
    sta counts,x
    sta endings,x
    sec
double:
    rol a
    jsr next_bit
    bcc double
    asl a
    jsr next_bit
    ror a
    sta kinds,x
    inx
    cpx #{{ contexts }}
    bne context
{{ model }}

; Answers the question whose context is X, with the minus flag set for yes. Keeps X and Y.
ask:
    dec counts,x
    bmi refill
    lda kinds,x
    rts
refill:
    lda kinds,x
    and #63
    sta step
    lda #0
whole_step:
{{ read_bit("step_or_stop") -}}
    bcs halve
    adc step
    cmp #32
    bcc whole_step
    clc
    bcc counted
halve:
    lsr step
    bcs counted
{{ read_bit("digit") -}}
    bcc halve
    ora step
    bcs halve
counted:
    sta counts,x
    ror endings,x
    lda endings,x
    asl a
    bpl ask
    lda kinds,x
    eor #$80
    rts

; Puts the stream's next bit in the carry. Keeps A, X and Y.
next_bit:
    asl bits
    bne taken
fetch:
    inc src
    bne same_page
    inc src+1
same_page:
    pha
    sty bits
    ldy #0
    lda (src),y
    ldy bits
    rol a
    sta bits
    pla
taken:
    rts
