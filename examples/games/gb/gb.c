/* The Game Boy behind walk.c. A room is larger than the display, so the view follows the player. */
#include <string.h>

#include "console.h"
#include "rooms.h"
#include "sprites.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define JOYP REGISTER(0xFF00)
#define LCDC REGISTER(0xFF40)
#define SCY REGISTER(0xFF42)
#define SCX REGISTER(0xFF43)
#define LY REGISTER(0xFF44)
#define OBP0 REGISTER(0xFF48)
#define TILES ((uint8_t *)0x8000)
#define OAM ((uint8_t *)0xC000)

/* In start.s. */
void copy_oam(void);

static uint8_t oam_used, left, top;

static void await_blank(void) {
    while ((LCDC & 0x80) && LY != 144) {}
}

void hide(void) {
    await_blank();
    LCDC = 0;
}

void start_console(void) {
    hide();
    memcpy(TILES + 16 * SPRITES_BASE_TILE, sprites_tiles, SPRITES_TILES_BYTES);
    OBP0 = sprites_pal[0];
}

uint8_t read_pad(void) {
    uint8_t reads, down = 0;
    JOYP = 0x20;
    for (reads = 0; reads < 4; reads++) down = ~JOYP; /* the lines take a moment to settle */
    return (down & (UP | DOWN)) | (down & 1 ? RIGHT : 0) | (down & 2 ? LEFT : 0);
}

static uint8_t follow(uint8_t at, uint8_t margin, uint8_t most) {
    if (at < margin) return 0;
    return at - margin < most ? at - margin : most;
}

void look_at(uint8_t x, uint8_t y) {
    left = follow(x, 72, 16 * ROOMS_WIDTH - 160);
    top = follow(y, 64, 16 * ROOMS_HEIGHT - 144);
    oam_used = 0;
}

void add_sprite(uint8_t frame, uint8_t x, uint8_t y) {
    const uint8_t *meta = ((const uint8_t *const *)sprites_frames)[frame];
    uint8_t count = *meta++;
    for (; count; count--) {
        OAM[oam_used++] = *meta++ + y - top + 16;
        OAM[oam_used++] = *meta++ + x - left + 8;
        OAM[oam_used++] = *meta++;
        OAM[oam_used++] = *meta++;
    }
}

void show_frame(void) {
    memset(OAM + oam_used, 0, 160 - oam_used);
    await_blank();
    copy_oam();
    SCX = left;
    SCY = top;
    LCDC = 0x93;
}
