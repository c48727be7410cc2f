TILECRAM ?= tilecram

build/game.gb: start.s game.c build/valley.asm build/balloon.asm
	sdasgb -o build/start.rel start.s
	for asset in valley balloon; do sdasgb -o build/$$asset.rel build/$$asset.asm || exit; done
	sdcc -msm83 -Ibuild -c -o build/ game.c
	cd build && sdcc -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC100 -Wl-b_HRAM=0xFF80 \
		-o game.ihx start.rel game.rel valley.rel balloon.rel
	makebin -Z -yt 0x19 -yo 4 build/game.ihx $@

build/valley.asm: valley.png
	$(TILECRAM) scene $< --camera "0,0@30 800,0@630" --reserve tiles=2,palettes=1,sprites=4 --bank 2 \
		--target gb --c -o build/valley

build/balloon.asm: balloon.png
	$(TILECRAM) gfx $< --sprites --base-tile 254 --target gb --c -o build/balloon
