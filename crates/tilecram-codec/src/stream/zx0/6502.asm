#set long = needs.length > 255
; Unpacks a ZX0 stream from (src) to {{ "video RAM at dest" if port else "(dest)" }}. Changes A, X, Y, src and dest.
; Y stays 0. X chooses the pointer that `fetch` reads through.
; Blocks take an even number of bits, so neither a flag nor a digit ever finds `bits` empty.
.zp offset, 2               ; the last one, negated
.zp from, 2
.zp count, {{ 2 if long else 1 }}
.zp bits, 1                 ; the unread bits, then a 1
#if needs.first_offset
    ldy #$FF
    sty offset
    sty offset+1
    iny
#else
    ldy #0
#endif
    lda #%10000000
    sta bits
literals:
    jsr length
    jsr move
    bcs new_offset
    jsr length              ; the last offset again
copy:
    clc
    ldx #$FE                ; indexing wraps within the zero page
add_offset:
    lda dest+2,x
    adc offset+2,x
    sta from+2,x
    inx
    bne add_offset
    jsr move
    bcc literals
new_offset:
    lda #%11111110          ; the digits come inverted, so invert the leading 1 too
    jsr number
    adc #0                  ; adds the stop bit, giving minus the high part
    beq return              ; 256 ends the stream
    sec
    ror a
    sta offset+1
    jsr fetch
    ror a                   ; out comes the length's first stop bit
    sta offset
#if long
    sty count+1
#endif
    lda #1
    jsr stop_bit
    inc count
    bne copy
#if long
    inc count+1
    bne copy
#endif

; Reads a number to count, and its low byte to A. Leaves X choosing src.
length:
    lda #1
number:
#if long
    sty count+1
#endif
    ldx #lo(src-from)
next_bit:
    asl bits
    bne stop_bit
    pha
    jsr fetch
    rol a
    sta bits
    pla
stop_bit:
    bcs number_done
    asl bits
    rol a
#if long
    rol count+1
    bcc next_bit
#else
    bne next_bit
#endif
number_done:
    sta count
    rts

fetch:
#if port
    txa
    bne from_stream
    lda from+1
    sta VRAM_ADDRESS
    lda from
    {{ "jsr place" if moves else "sta VRAM_ADDRESS" }}
    lda VRAM_DATA           ; the port is one read behind
    lda VRAM_DATA
    jmp fetched
from_stream:
    lda (from,x)
fetched:
#else
    lda (from,x)
#endif
    inc from,x
    bne return
    inc from+1,x
return:
    rts

; Copies count bytes, and returns the next block's flag in the carry.
move:
#if long
    lda count
    bne move_byte
move_page:
    dec count+1
#endif
move_byte:
    jsr fetch
#if port
    pha
    lda dest+1
    sta VRAM_ADDRESS
    lda dest
    {{ "jsr place" if moves else "sta VRAM_ADDRESS" }}
    pla
    sta VRAM_DATA
#else
    sta (dest),y
#endif
    inc dest
    bne moved
    inc dest+1
moved:
    dec count
    bne move_byte
#if long
    lda count+1
    bne move_page
#endif
    asl bits
    rts
#if moves

; Sends the low byte of an address, moved to where the hardware wants that byte of the tile.
place:
    pha
    and #{{ moves|length - 1 }}
    tay
    pla
    eor moves,y
    sta VRAM_ADDRESS
    ldy #0
    rts
moves:
    .byte {{ moves|join(",") }}
#endif
