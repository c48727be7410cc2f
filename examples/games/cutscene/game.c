/* A scene pans along a valley behind the game's own balloon. Then the player takes over, and steers it. */
#include <string.h>

#include "balloon.h"
#include "valley.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define JOYP REGISTER(0xFF00)
#define LCDC REGISTER(0xFF40)
#define LY REGISTER(0xFF44)
#define OBP1 REGISTER(0xFF49)
#define TILES ((uint8_t *)0x8000)
#define OAM ((uint8_t *)0xFE00)
#define OAM_COPY ((uint8_t *)0xC000)

/* The scene leaves the game its last four sprites, and OBP1. */
#define OURS (4 * 36)
#define USE_OBP1 0x10

static void place_balloon(uint8_t x, uint8_t y) {
    const uint8_t *meta = balloon_meta;
    uint8_t *entry = OAM_COPY + OURS, count;
    for (count = *meta++; count; count--) {
        *entry++ = *meta++ + y + 16;
        *entry++ = *meta++ + x + 8;
        *entry++ = *meta++;
        *entry++ = *meta++ | USE_OBP1;
    }
}

static uint8_t read_pad(void) {
    uint8_t reads, down = 0;
    JOYP = 0x20;
    for (reads = 0; reads < 4; reads++) down = ~JOYP; /* the lines take a moment to settle */
    return down;
}

void play(void) {
    uint8_t x = 72, y = 24;

    /* The balloon is loaded once, before the scene, and never again. */
    while (LY != 144) {}
    LCDC = 0;
    memcpy(TILES + 16 * BALLOON_BASE_TILE, balloon_tiles, BALLOON_TILES_BYTES);
    OBP1 = balloon_pal[0];
    place_balloon(x, y);

    valley_start((uint16_t)OAM_COPY >> 8);
    while (valley_frame()) {}
    valley_finish();

    for (;;) {
        uint8_t pad = read_pad();
        if (pad & 1 && x < 160 - BALLOON_WIDTH) x++;
        if (pad & 2 && x > 0) x--;
        if (pad & 4 && y > 0) y--;
        if (pad & 8 && y < 144 - BALLOON_HEIGHT) y++;
        place_balloon(x, y);
        while (LY != 144) {}
        memcpy(OAM + OURS, OAM_COPY + OURS, 160 - OURS);
    }
}
