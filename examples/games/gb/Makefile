TILECRAM ?= tilecram
SAMPLE = ../../sample
ASSETS = build/rooms.asm build/sprites.asm

build/game.gb: start.s gb.c ../walk.c ../console.h $(ASSETS)
	sdasgb -o build/start.rel start.s
	for asset in rooms sprites; do sdasgb -o build/$$asset.rel build/$$asset.asm || exit; done
	for source in gb.c ../walk.c; do sdcc -msm83 -I.. -Ibuild -c -o build/ $$source || exit; done
	cd build && sdcc -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC100 -Wl-b_HRAM=0xFF80 \
		-o game.ihx start.rel gb.rel walk.rel rooms.rel sprites.rel
	makebin -Z build/game.ihx $@

build/rooms.asm: $(SAMPLE)/world.tmx $(SAMPLE)/tiles.tsx $(SAMPLE)/tiles.png
	$(TILECRAM) map $< --screen 16x12 --entities --neighbours --tile-table collision \
		--draw --max-tiles 192 --max-cycles 70000 --max-load-cycles 500000 --target gb --c -o build/rooms

build/sprites.asm: $(SAMPLE)/sprites.png
	$(TILECRAM) gfx $< --sprites 16x16 --base-tile 192 --target gb --c -o build/sprites
