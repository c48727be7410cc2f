/* What walk.c needs from a console. Positions are in pixels from the room's top-left corner. */
#include <stdint.h>

#define LEFT 1
#define RIGHT 2
#define UP 4
#define DOWN 8

void start_console(void);
uint8_t read_pad(void);

/* Turns the display off, until the next show_frame. */
void hide(void);

/* Each frame: look_at, then add_sprite for each thing, then show_frame. */
void look_at(uint8_t x, uint8_t y);
void add_sprite(uint8_t frame, uint8_t x, uint8_t y);
void show_frame(void);
