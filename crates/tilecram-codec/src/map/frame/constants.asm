SCREEN_COUNT = {{ screens }}
.export SCREEN_COUNT
#if sizes_vary
; The greatest width and height. The tables `widths` and `heights` give each screen's own.
#endif
WIDTH = {{ shown.width }}
.export WIDTH
HEIGHT = {{ shown.height }}
.export HEIGHT
