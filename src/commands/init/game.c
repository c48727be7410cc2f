/* Walks through the rooms of world.tmx, and opens the doors that it walks into. */
#include "hero.h"
#include "machine.h"
#include "rooms.h"
#ifndef HERO_OAM
#include "blit.h"
#endif

/* A tile, by the id that Tiled shows. */
#define OPEN_DOOR 0
/* A frame of hero.png. */
#define STANDING 0

#define CELL_PIXELS 16
#define STEP_PIXELS 2
/* Where the manifest's `at` puts a room, in pixels. */
#define ROOM_LEFT {left}
#define ROOM_TOP {top}
#define CELL_AT(x, y) cells[(y) * ROOMS_WIDTH + (x)]

static uint8_t cells[ROOMS_WIDTH * ROOMS_HEIGHT];
static uint8_t entity[ROOMS_ENTITY_SIZE];
static uint8_t room, x, y;
/* HERO_MIRRORED while the player faces left. */
static uint8_t facing;
/* The step of the walk, and for how many frames it has been shown. */
static uint8_t step, shown;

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

/* Shows the player this many pixels along the way to another cell. */
static void draw_player(uint8_t frame, uint8_t to_x, uint8_t to_y, uint8_t pixels) {
    int16_t left = ROOM_LEFT + x * CELL_PIXELS + (int8_t)(to_x - x) * pixels;
    int16_t top = ROOM_TOP + y * CELL_PIXELS + (int8_t)(to_y - y) * pixels;
#ifdef HERO_OAM
    hero_hide(hero_draw(frame + facing, left, top, 0));
    machine_begin_update();
    machine_copy_sprites();
    machine_end_update();
#else
    machine_begin_update();
    rooms_put(CELL_AT(x, y), x, y);
    rooms_put(CELL_AT(to_x, to_y), to_x, to_y);
    blit(frame + facing, left, top);
#endif
}

static void draw_room(void) {
    machine_hide();
    rooms_draw(room, cells);
#ifdef HERO_OAM
    hero_hide(0);
    machine_copy_sprites();
#endif
    machine_show();
    draw_player(STANDING, x, y, 0);
}

/* Changes one cell while the display is on. */
static void put(uint8_t cell, uint8_t column, uint8_t row) {
    machine_begin_update();
    rooms_put(cell, column, row);
    machine_end_update();
}

/* The walk's frame for the next frame of the display. */
static uint8_t walking(void) {
    if (++shown > hero_delays_walk[step]) {
        shown = 1;
        if (++step == HERO_TAG_WALK_STEPS) step = 0;
    }
    return hero_steps_walk[step];
}

static void walk_to(uint8_t to_x, uint8_t to_y) {
    uint8_t cell = CELL_AT(to_x, to_y), pixels;
    if (to_x != x) facing = to_x < x ? HERO_MIRRORED : 0;
    if (rooms_tile_door[cell]) {
        CELL_AT(to_x, to_y) = OPEN_DOOR;
        put(OPEN_DOOR, to_x, to_y);
    } else if (rooms_tile_collision[cell] != ROOMS_COLLISION_SOLID) {
        for (pixels = STEP_PIXELS; pixels <= CELL_PIXELS; pixels += STEP_PIXELS)
            draw_player(walking(), to_x, to_y, pixels);
        x = to_x;
        y = to_y;
    }
    draw_player(STANDING, x, y, 0);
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
#ifdef HERO_OAM
    hero_load();
#endif
    facing = step = shown = 0;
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
