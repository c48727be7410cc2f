TILECRAM ?= tilecram
SAMPLE = ../../sample
ASSETS = build/rooms.asm build/sprites.asm

build/game.nes: nes.cfg start.s nes.c ../walk.c ../console.h $(ASSETS)
	for source in start.s nes.c ../walk.c $(ASSETS); do \
		cl65 -t none -O -I .. -I build -c -o build/$$(basename $$source).o $$source || exit; done
	ld65 -C nes.cfg -o $@ build/*.o none.lib

build/rooms.asm: $(SAMPLE)/world.tmx $(SAMPLE)/tiles.tsx $(SAMPLE)/tiles.png
	$(TILECRAM) map $< --screen 16x12 --entities --neighbours --tile-table collision \
		--draw --at 0,4 --base-tile 1 --backdrop 000000 --max-cycles 100000 --max-load-cycles 900000 \
		--target nes --c -o build/rooms

build/sprites.asm: $(SAMPLE)/sprites.png
	$(TILECRAM) gfx $< --sprites 16x16 --compress --to vram --target nes --c -o build/sprites
