# Needs SDCC 4.2 or later.
TILECRAM ?= tilecram

.PHONY: game
game:
	$(TILECRAM) build
	sdas{assembler} -o build/machine.rel machine.asm
	sdas{assembler} -o build/shared.rel build/shared.asm
	sdas{assembler} -o build/bank1.rel build/bank1.asm
	sdcc -m{cpu} -Ibuild -c -o build/ game.c
	cd build && sdcc -m{cpu} --no-std-crt0 --code-loc {org} --data-loc {data} {hram}\
		-o game.ihx machine.rel game.rel shared.rel bank1.rel
	makebin -p -s 65536 -o {skipped} build/game.ihx build/game.bin
	$(TILECRAM) wrap build/game.bin --target {target} -o build/game.{ending}
