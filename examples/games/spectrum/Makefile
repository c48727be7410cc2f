TILECRAM ?= tilecram
SAMPLE = ../../sample

build/game.tap: game.asm build/rooms.asm build/art.asm
	pasmo -I build --name game --tapbas game.asm $@

build/rooms.asm: $(SAMPLE)/world.tmx $(SAMPLE)/tiles.tsx $(SAMPLE)/tiles.png
	$(TILECRAM) map $< --screen 16x12 --entities --neighbours --tile-table collision \
		--draw --max-cycles 800000 --target zx -o build/rooms

# Each frame is a cell, so that art_put draws it.
build/art.asm: $(SAMPLE)/sprites.png
	$(TILECRAM) map $< --cell 16x16 --draw --codec raw --target zx -o build/art
