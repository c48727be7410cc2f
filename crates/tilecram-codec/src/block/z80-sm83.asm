.code
.export {{ label }}
.scope {{ label }}
#if restore
    push de
    call unpack
    pop hl
{{ restore }}

unpack:
#endif
    ld hl,{{ label }}_data
#if takes_length
    ld bc,{{ length }}
#endif
.end
