.tables
; A code has a byte for each length of word, which says where the words of that length end, and then its symbols.
#for code in codes
code{{ loop.index0 }}:
{{ code|trim("\n") }}
#endfor
#for op in tested
#if op.table
usual{{ loop.index0 }}:                 ; the usual tile {{ op.back }} on from each, starting with tile {{ op.value }}
{{ op.table|trim("\n") }}
#endif
#endfor
#if base
base:                           ; the stream of the screen that the others are drawn over
{{ base|trim("\n") }}
#endif
