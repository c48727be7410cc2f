TILECRAM ?= tilecram
SAMPLE = ../../sample

build/game.tap: game.asm build/rooms.asm build/art.asm
	pasmo -I build --name game --tapbas game.asm $@

build/rooms.asm: $(SAMPLE)/world.tmx $(SAMPLE)/tiles.tsx
	$(TILECRAM) map $< --screen 16x12 --entities --neighbours --tile-table collision \
		--max-cycles 140000 --target zx -o build/rooms

build/art.asm: $(SAMPLE)/tiles.png $(SAMPLE)/sprites.png
	$(TILECRAM) gfx $^ --tiled --target zx -o build/art
