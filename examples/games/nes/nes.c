/* The NES behind walk.c. It polls for the vertical blank, and uses no interrupts. */
#include "console.h"
#include "sprites.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define PPUCTRL REGISTER(0x2000)
#define PPUMASK REGISTER(0x2001)
#define PPUSTATUS REGISTER(0x2002)
#define OAMADDR REGISTER(0x2003)
#define PPUSCROLL REGISTER(0x2005)
#define PPUADDR REGISTER(0x2006)
#define PPUDATA REGISTER(0x2007)
#define OAMDMA REGISTER(0x4014)
#define PAD REGISTER(0x4016)
#define OAM ((uint8_t *)0x200)

/* Rows of tiles above the room, as the Makefile's --at has it. */
#define TOP 4

static uint8_t oam_used;

static void await_blank(void) {
    while (PPUSTATUS & 0x80) {}
    while (!(PPUSTATUS & 0x80)) {}
}

static void seek(uint16_t address) {
    PPUADDR = address >> 8;
    PPUADDR = address;
}

void start_console(void) {
    uint16_t at;
    await_blank(); /* the PPU ignores writes for its first frame */
    await_blank();
    sprites_decode(0x1000);
    seek(0x2000);
    for (at = 0; at < 1024; at++) PPUDATA = 0; /* around the room */
    seek(0x0000);
    for (at = 0; at < 16; at++) PPUDATA = 0;
    seek(0x3F10);
    for (at = 0; at < SPRITES_PAL_BYTES; at++) PPUDATA = sprites_pal[at];
}

uint8_t read_pad(void) {
    static const uint8_t meanings[8] = {0, 0, 0, 0, UP, DOWN, LEFT, RIGHT};
    uint8_t button, pad = 0;
    PAD = 1;
    PAD = 0;
    for (button = 0; button < 8; button++) {
        if (PAD & 1) pad |= meanings[button];
    }
    return pad;
}

void hide(void) {
    await_blank();
    PPUMASK = 0;
}

/* The whole room is in view, so there is nothing to scroll. */
void look_at(uint8_t, uint8_t) {
    oam_used = 0;
}

void add_sprite(uint8_t frame, uint8_t x, uint8_t y) {
    const uint8_t *meta = ((const uint8_t *const *)sprites_frames)[frame];
    uint8_t count = *meta++;
    for (; count; count--, meta += 4, oam_used += 4) {
        OAM[oam_used] = meta[0] + y + 8 * TOP - 1;
        OAM[oam_used + 1] = meta[1];
        OAM[oam_used + 2] = meta[2];
        OAM[oam_used + 3] = meta[3] + x;
    }
}

void show_frame(void) {
    for (; oam_used; oam_used += 4) OAM[oam_used] = 0xFF; /* below the display */
    await_blank();
    OAMADDR = 0;
    OAMDMA = 2;
    PPUCTRL = 0x08; /* the sprites' tiles are at $1000 */
    PPUSCROLL = 0;
    PPUSCROLL = 0;
    PPUMASK = 0x1E;
}
