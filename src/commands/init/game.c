/* Walks through the rooms of world.tmx, and opens the doors that it walks into. */
#include "machine.h"
#include "rooms.h"

/* Tiles, by the ids that Tiled shows. */
#define OPEN_DOOR 0
#define PLAYER 38

#define CELL_PIXELS 16
#define CELL_AT(x, y) cells[(y) * ROOMS_WIDTH + (x)]

static uint8_t cells[ROOMS_WIDTH * ROOMS_HEIGHT];
static uint8_t entity[ROOMS_ENTITY_SIZE];
static uint8_t room, x, y;

static void find_player(void) {
    for (room = 0; room < ROOMS_SCREEN_COUNT; room++) {
        rooms_entities_open(room);
        while (rooms_entities_next(entity)) {
            if (entity[ROOMS_ENTITY_TYPE] != ROOMS_TYPE_PLAYER) continue;
            x = entity[ROOMS_ENTITY_X] / CELL_PIXELS;
            y = entity[ROOMS_ENTITY_Y] / CELL_PIXELS;
            return;
        }
    }
    room = x = y = 0;
}

static void draw_room(void) {
    machine_hide();
    rooms_draw(room, cells);
    rooms_put(PLAYER, x, y);
    machine_show();
}

/* Changes one cell while the display is on. */
static void put(uint8_t cell, uint8_t column, uint8_t row) {
    machine_begin_update();
    rooms_put(cell, column, row);
    machine_end_update();
}

static void walk_to(uint8_t to_x, uint8_t to_y) {
    uint8_t cell = CELL_AT(to_x, to_y);
    if (rooms_tile_door[cell]) {
        CELL_AT(to_x, to_y) = OPEN_DOOR;
        put(OPEN_DOOR, to_x, to_y);
    } else if (rooms_tile_collision[cell] != ROOMS_COLLISION_SOLID) {
        put(CELL_AT(x, y), x, y);
        x = to_x;
        y = to_y;
        put(PLAYER, x, y);
    }
}

/* Stays in this room if the next has a wall there. */
static void leave_for(uint8_t to_room, uint8_t to_x, uint8_t to_y) {
    if (to_room == ROOMS_NO_SCREEN) return;
    rooms_decode(to_room, cells);
    if (rooms_tile_collision[CELL_AT(to_x, to_y)] != ROOMS_COLLISION_SOLID) {
        room = to_room;
        x = to_x;
        y = to_y;
    }
    draw_room();
}

void play(void) {
    rooms_load();
    find_player();
    draw_room();
    for (;;) {
        switch (machine_next_key()) {
        case MACHINE_LEFT:
            if (x > 0) walk_to(x - 1, y);
            else leave_for(rooms_neighbours_left[room], ROOMS_WIDTH - 1, y);
            break;
        case MACHINE_RIGHT:
            if (x < ROOMS_WIDTH - 1) walk_to(x + 1, y);
            else leave_for(rooms_neighbours_right[room], 0, y);
            break;
        case MACHINE_UP:
            if (y > 0) walk_to(x, y - 1);
            else leave_for(rooms_neighbours_up[room], x, ROOMS_HEIGHT - 1);
            break;
        case MACHINE_DOWN:
            if (y < ROOMS_HEIGHT - 1) walk_to(x, y + 1);
            else leave_for(rooms_neighbours_down[room], x, 0);
        }
    }
}
