/* A bat flies eight ways over the sample's whole world. A makes it eat the wall that it is pushing against. */
#include "sprites.h"
#include "world.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define PPUCTRL REGISTER(0x2000)
#define PPUMASK REGISTER(0x2001)
#define PPUSTATUS REGISTER(0x2002)
#define PPUADDR REGISTER(0x2006)
#define PPUDATA REGISTER(0x2007)
#define PAD REGISTER(0x4016)
#define OAM ((uint8_t *)0x200)

enum { RIGHT = 1, LEFT = 2, DOWN = 4, UP = 8, BUTTON_A = 128 };

#define CELL 16
#define SPEED 2
#define HIDDEN_LINES 8
#define REGION_WIDTH (WORLD_REGION_WIDTH * CELL)
#define REGION_HEIGHT (WORLD_REGION_HEIGHT * CELL)
#define MOST_GEMS 8

extern volatile uint8_t is_waiting;

/* The middle of the bat, in the level's pixels. */
uint16_t bat_x, bat_y;

static uint16_t gem_x[MOST_GEMS], gem_y[MOST_GEMS];
static uint8_t gems, oam_used, pad;
static uint8_t entity[WORLD_ENTITY_SIZE];
/* The first of the 2x2 regions that the display touches. */
static uint8_t region_x, region_y;

static void start_console(void) {
    uint8_t at;
    for (at = 0; at < 3; at++) { /* the PPU ignores writes for its first frame */
        while (!(PPUSTATUS & 0x80)) {}
    }
    sprites_decode(0x1000);
    world_load();
    PPUADDR = 0x3F;
    PPUADDR = 0x11;
    for (at = 1; at < SPRITES_PAL_BYTES; at++) PPUDATA = sprites_pal[at];
}

static void read_pad(void) {
    uint8_t button;
    PAD = 1;
    PAD = 0;
    for (button = 0; button < 8; button++) pad = pad << 1 | PAD & 1;
}

/* Adds a region's entities of one type to the gems. */
static void find(uint8_t type, uint8_t x, uint8_t y) {
    if (x >= world_regions_across[0] || y >= world_regions_down[0]) return;
    world_entities_open(y * world_regions_across[0] + x);
    while (gems < MOST_GEMS && world_entities_next(entity)) {
        if (entity[WORLD_ENTITY_TYPE] != type) continue;
        gem_x[gems] = x * REGION_WIDTH + entity[WORLD_ENTITY_X];
        gem_y[gems++] = y * REGION_HEIGHT + entity[WORLD_ENTITY_Y];
    }
}

static void find_start(void) {
    uint8_t x, y;
    gems = 0;
    for (y = 0; y < world_regions_down[0]; y++) {
        for (x = 0; x < world_regions_across[0]; x++) find(WORLD_TYPE_PLAYER, x, y);
    }
    bat_x = gem_x[0] + CELL / 2;
    bat_y = gem_y[0] + CELL / 2;
    region_x = 0xFF;
}

static void find_gems(void) {
    uint8_t x = world_camera_x / REGION_WIDTH, y = world_camera_y / REGION_HEIGHT, corner;
    if (x == region_x && y == region_y) return;
    region_x = x;
    region_y = y;
    gems = 0;
    for (corner = 0; corner < 4; corner++) find(WORLD_TYPE_GEM, x + corner % 2, y + corner / 2);
}

static void fly_to(uint16_t x, uint16_t y) {
    uint8_t column, row;
    if (x - CELL / 2 > (world_level_width - 1) * CELL || y - CELL / 2 > (world_level_height - 1) * CELL) return;
    column = x / CELL - world_x;
    row = y / CELL - world_y;
    if (world_tile_collision[world_cell(column, row)] != WORLD_COLLISION_SOLID) {
        bat_x = x;
        bat_y = y;
    } else if (pad & BUTTON_A && world_camera_refresh(row)) {
        world_change(0, column, row);
    }
}

/* Keeps the bat in the middle, as far as the level's edges allow. */
static uint16_t centred(uint16_t at, uint16_t shown, uint16_t cells) {
    uint16_t last = cells * CELL - shown;
    if (at < shown / 2) return 0;
    at -= shown / 2;
    return at < last ? at : last;
}

static void follow_bat(void) {
    world_camera_x = centred(bat_x, WORLD_CAMERA_WIDTH, world_level_width);
    world_camera_y = centred(bat_y, WORLD_CAMERA_HEIGHT, world_level_height);
}

/* Types are numbered in alphabetical order, which is also the order of the frames in sprites.png. */
static void add_sprite(uint8_t frame, uint16_t x, uint16_t y) {
    const uint8_t *meta = ((const uint8_t *const *)sprites_frames)[frame];
    uint8_t count = *meta++;
    x -= world_camera_x;
    y -= world_camera_y;
    if (x > WORLD_CAMERA_WIDTH - CELL || y >= WORLD_CAMERA_HEIGHT) return;
    for (; count; count--, meta += 4, oam_used += 4) {
        OAM[oam_used] = meta[0] + (uint8_t)y + HIDDEN_LINES - 1;
        OAM[oam_used + 1] = meta[1];
        OAM[oam_used + 2] = meta[2];
        OAM[oam_used + 3] = meta[3] + (uint8_t)x;
    }
}

static void show_frame(void) {
    uint8_t gem, before = oam_used;
    oam_used = 0;
    add_sprite(WORLD_TYPE_BAT, bat_x - CELL / 2, bat_y - CELL / 2);
    for (gem = 0; gem < gems; gem++) add_sprite(WORLD_TYPE_GEM, gem_x[gem], gem_y[gem]);
    for (gem = oam_used; gem < before; gem += 4) OAM[gem] = 0xFF; /* below the display */
    is_waiting = 1;
    while (is_waiting) {}
}

void play(void) {
    start_console();
    OAM[252] = 0xFF; /* the first frame hides all the others */
    oam_used = 252;
    world_open(0);
    find_start();
    follow_bat();
    world_camera_draw();
    find_gems();
    PPUCTRL = world_camera_control[0] = 0x88; /* the interrupt, and the sprites' tiles at $1000 */
    show_frame();
    PPUMASK = 0x1E;
    for (;;) {
        read_pad();
        if (pad & (LEFT | RIGHT)) fly_to(pad & LEFT ? bat_x - SPEED : bat_x + SPEED, bat_y);
        if (pad & (UP | DOWN)) fly_to(bat_x, pad & UP ? bat_y - SPEED : bat_y + SPEED);
        follow_bat();
        world_camera();
        find_gems();
        show_frame();
    }
}
