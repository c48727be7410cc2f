SCREEN_COUNT = {{ levels }}     ; levels
WIDTH = {{ view[0] }}           ; of the view
HEIGHT = {{ view[1] }}
.export SCREEN_COUNT, WIDTH, HEIGHT
.export open, move, row, column, cell, x, y, level_width, level_height
.ram view_x, 2
.ram view_y, 2
x = view_x
y = view_y
#for field in header.varying
.ram {{ field.name }}, {{ 2 if field.is_word else 1 }}
#endfor
.index
#for field in header.fixed
{{ field.name }}: .{{ "word" if field.is_word else "byte" }} {{ field.values[0] }}
#endfor
#if header.varying
; Each level's {{ header.varying|map(attribute="name")|join(", ") }}.
headers:
  #for level in range(levels)
    #for field in header.varying
        .{{ "word" if field.is_word else "byte" }} {{ field.values[level] }}
    #endfor
  #endfor
#endif
.code
