# Needs cc65.
TILECRAM ?= tilecram

.PHONY: game
game:
	$(TILECRAM) build
	for source in machine.asm game.c build/shared.asm build/bank1.asm; do \
		cl65 -t none -O -I build -c -o build/$$(basename $$source).o $$source || exit; done
	ld65 -C game.cfg -o build/game.bin build/machine.asm.o build/game.c.o build/shared.asm.o build/bank1.asm.o none.lib
	$(TILECRAM) wrap build/game.bin --target {target} -o build/game.{ending}
