TILECRAM ?= tilecram
SAMPLE = ../../sample
ASSETS = build/world.asm build/sprites.asm

build/game.nes: ../nes/nes.cfg start.s game.c $(ASSETS)
	for source in start.s game.c $(ASSETS); do \
		cl65 -t none -O -I build -c -o build/$$(basename $$source).o $$source || exit; done
	ld65 -C ../nes/nes.cfg -Ln build/game.labels -o $@ build/*.o none.lib

build/world.asm: $(SAMPLE)/world.tmx $(SAMPLE)/tiles.tsx $(SAMPLE)/tiles.png
	$(TILECRAM) map $< --scroll 17x15 --changes 8 --entities --tile-table collision \
		--draw --backdrop 000000 --max-cycles 6000 --max-load-cycles 900000 --target nes --c -o build/world

build/sprites.asm: $(SAMPLE)/sprites.png
	$(TILECRAM) gfx $< --sprites 16x16 --compress --to vram --target nes --c -o build/sprites
