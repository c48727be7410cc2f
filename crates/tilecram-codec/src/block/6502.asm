.code
.export {{ label }}
.scope {{ label }}
#if restore
    lda dest
    pha
    lda dest+1
    pha
    jsr unpack
    pla
    sta dest+1
    pla
    sta dest
{{ restore }}

unpack:
#endif
    lda #lo({{ label }}_data)
    sta src
    lda #hi({{ label }}_data)
    sta src+1
#if takes_length
    lda #lo({{ length }})
    sta length
    lda #hi({{ length }})
    sta length+1
#endif
.end
