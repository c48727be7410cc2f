    bit $2002               ; the next write of an address is its high byte
#for offset, bytes in colours
.scope colours_{{ loop.index }}
    lda #$3F
    sta {{ port.address }}
    ldx #{{ offset }}
    stx {{ port.address }}
next:
    lda table-{{ offset }},x
    sta {{ port.data }}
    inx
    cpx #{{ offset + bytes | length }}
    bne next
.tables
table: .byte {{ bytes | join(",") }}
.end
#endfor
#for call in calls
    lda #lo({{ call.destination }})
    sta dest
    lda #hi({{ call.destination }})
    sta dest+1
  #if not loop.last
    jsr {{ call.label }}
  #elif not runs_on
    jmp {{ call.label }}
  #endif
#endfor
