/* A title loops until A is pressed. Then a scene stops for some words, and pans along a valley behind the game's own
   balloon. At last the player takes over, and steers it. A tune plays all the while. */
#include <string.h>

#include "balloon.h"
#include "dialogue.h"
#include "title.h"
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

/* What JOYP is asked for. */
#define DIRECTIONS 0x20
#define BUTTONS 0x10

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

static uint8_t read_pad(uint8_t keys) {
    uint8_t reads, down = 0;
    JOYP = keys;
    for (reads = 0; reads < 4; reads++) down = ~JOYP; /* the lines take a moment to settle */
    return down;
}

static uint8_t is_a_pressed(void) {
    return read_pad(BUTTONS) & 1;
}

/* They are loaded once, before the scene, which leaves them alone. */
static void load_own_art(void) {
    uint8_t row;
    while (LY != 144) {}
    LCDC = 0;
    memcpy(TILES + 16 * BALLOON_BASE_TILE, balloon_tiles, BALLOON_TILES_BYTES);
    OBP1 = balloon_pal[0];
    memcpy(TILES + 16 * DIALOGUE_BASE_TILE, dialogue_tiles, DIALOGUE_TILES_BYTES);
    for (row = 0; row < DIALOGUE_HEIGHT; row++) {
        memcpy((uint8_t *)VALLEY_BOX + 32 * row, dialogue_map + DIALOGUE_WIDTH * row, DIALOGUE_WIDTH);
    }
}

void play(void) {
    uint8_t x = 72, y = 24;

    memset(OAM_COPY, 0, 160);
    title_start((uint16_t)OAM_COPY >> 8);
    while (!is_a_pressed()) title_frame();
    while (is_a_pressed()) title_frame();
    title_finish();

    load_own_art();
    place_balloon(x, y);
    valley_start((uint16_t)OAM_COPY >> 8);
    while (valley_frame()) {
        if (valley_cue() == VALLEY_CUE_TALK) valley_pause();
        if (is_a_pressed()) valley_resume();
    }
    valley_finish();

    for (;;) {
        uint8_t pad = read_pad(DIRECTIONS);
        if (pad & 1 && x < 160 - BALLOON_WIDTH) x++;
        if (pad & 2 && x > 0) x--;
        if (pad & 4 && y > 0) y--;
        if (pad & 8 && y < 144 - BALLOON_HEIGHT) y++;
        place_balloon(x, y);
        while (LY != 144) {}
        memcpy(OAM + OURS, OAM_COPY + OURS, 160 - OURS);
    }
}
