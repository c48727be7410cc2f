TILECRAM ?= tilecram

.PHONY: game
game:
	$(TILECRAM) build
	sdasgb -o build/start.rel start.s
	for file in shared bank1; do sdasgb -o build/$$file.rel build/$$file.asm || exit; done
	sdcc -msm83 -Ibuild -c -o build/ game.c
	cd build && sdcc -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC100 -Wl-b_HRAM=0xFF80 \
		-o game.ihx start.rel game.rel shared.rel bank1.rel
	makebin -Z build/game.ihx build/game.gb
