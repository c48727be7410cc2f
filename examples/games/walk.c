/* Walks through the sample's rooms. The NES and Game Boy games share this file. */
#include "console.h"
#include "rooms.h"

#define CELL 16
#define FRAMES_PER_STEP 8

static uint8_t cells[ROOMS_WIDTH * ROOMS_HEIGHT];
static uint8_t entity[ROOMS_ENTITY_SIZE];
static uint8_t room, x, y;

static void find_player(void) {
    for (room = 0; room < ROOMS_SCREEN_COUNT; room++) {
        rooms_entities_open(room);
        while (rooms_entities_next(entity)) {
            if (entity[ROOMS_ENTITY_TYPE] != ROOMS_TYPE_PLAYER) continue;
            x = entity[ROOMS_ENTITY_X] / CELL;
            y = entity[ROOMS_ENTITY_Y] / CELL;
            return;
        }
    }
}

/* Moves to a cell of this room or another, unless a wall or the world's edge is there. */
static void go(uint8_t to_room, uint8_t to_x, uint8_t to_y) {
    if (to_room == ROOMS_NO_SCREEN) return;
    if (to_room != room) rooms_decode(to_room, cells);
    if (rooms_tile_collision[cells[to_y * ROOMS_WIDTH + to_x]] == ROOMS_COLLISION_SOLID) {
        if (to_room != room) rooms_decode(room, cells);
        return;
    }
    if (to_room != room) {
        hide();
        rooms_show(cells, ROOMS_WIDTH, ROOMS_HEIGHT);
    }
    room = to_room;
    x = to_x;
    y = to_y;
}

static void step(uint8_t pad) {
    if (pad & LEFT) {
        if (x > 0) go(room, x - 1, y);
        else go(rooms_neighbours_left[room], ROOMS_WIDTH - 1, y);
    } else if (pad & RIGHT) {
        if (x < ROOMS_WIDTH - 1) go(room, x + 1, y);
        else go(rooms_neighbours_right[room], 0, y);
    } else if (pad & UP) {
        if (y > 0) go(room, x, y - 1);
        else go(rooms_neighbours_up[room], x, ROOMS_HEIGHT - 1);
    } else if (y < ROOMS_HEIGHT - 1) go(room, x, y + 1);
    else go(rooms_neighbours_down[room], x, 0);
}

/* Types are numbered in alphabetical order, which is also the order of the frames in sprites.png. */
static void draw_sprites(void) {
    look_at(x * CELL, y * CELL);
    add_sprite(ROOMS_TYPE_PLAYER, x * CELL, y * CELL);
    rooms_entities_open(room);
    while (rooms_entities_next(entity)) {
        if (entity[ROOMS_ENTITY_TYPE] == ROOMS_TYPE_PLAYER) continue;
        if (entity[ROOMS_ENTITY_X] / CELL == x && entity[ROOMS_ENTITY_Y] / CELL == y) continue; /* hidden behind */
        add_sprite(entity[ROOMS_ENTITY_TYPE], entity[ROOMS_ENTITY_X], entity[ROOMS_ENTITY_Y]);
    }
}

void play(void) {
    uint8_t pad, rest = 0;
    start_console();
    rooms_load();
    find_player();
    rooms_draw(room, cells);
    for (;;) {
        draw_sprites();
        show_frame();
        pad = read_pad();
        if (!pad) rest = 0;
        else if (rest) rest--;
        else {
            step(pad);
            rest = FRAMES_PER_STEP;
        }
    }
}
