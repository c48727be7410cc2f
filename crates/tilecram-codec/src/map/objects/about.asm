; Fills the screen with its background, then paints objects until a code of 0. An object is a code and a position.
; Each shape in the table takes some codes, one for each size, the largest first. It paints its tile that many times,
; a step apart.
#if stamps
; A row that takes no codes is one more stroke of the same shape, and starts that many cells after the last stroke.
#endif
#if cells > 256
; A position counts from the last object. Codes up to {{ still + 1 }} move that place by whole pages.
#endif
