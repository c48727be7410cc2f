{#- A setting is a constant, or a byte of HRAM in a player that scenes share. -#}
#macro load(setting)
    {{ "ldh a,[" ~ setting ~ "]" if shared else "ld a," ~ setting }}
{%- endmacro %}
#macro load_b(setting)
{{ load(setting) ~ "\n    ld b,a" if shared else "    ld b," ~ setting }}
{%- endmacro %}
#macro load_word(pair, variable)
    ldh a,[{{ variable }}]
    ld {{ pair[1] }},a
    ldh a,[{{ variable }}+1]
    ld {{ pair[0] }},a
{%- endmacro %}
#macro store_word(variable, pair)
    ld a,{{ pair[1] }}
    ldh [{{ variable }}],a
    ld a,{{ pair[0] }}
    ldh [{{ variable }}+1],a
{%- endmacro %}
#macro set_scroll()
    ld a,[hl+]
    ldh [SCY],a
    ld a,[hl+]
    ldh [SCX],a
    ld a,[hl+]
    ldh [LCDC],a
{%- endmacro %}
#macro when_open(label)
{{ label }}:
    ei
    nop
    di
    ldh a,[STAT]
    and 2
    jr nz,{{ label }}
#endmacro
