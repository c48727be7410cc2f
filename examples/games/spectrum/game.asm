; Walks through the sample's rooms, with O, P, Q and A. A place is a byte: its row times 16, plus its column.
        org $8000

        include "rooms.asm"
        include "art.asm"

start:  xor a
        out ($FE),a
        ld (room),a
search: call open_list          ; for the player
look:   call next_entity
        jr z,next_room
        jr nc,look
        ld a,c
        ld (place),a
        call decode_room
        call draw_room
        jr frame
next_room:
        ld hl,room
        inc (hl)
        jr search

moved:  ld b,8
rest:   halt
        djnz rest
frame:  call draw_entities
idle:   halt
        ld a,(place)
        ld c,a
        ld a,$DF
        in a,($FE)
        rra
        jr nc,right
        rra
        jr nc,left
        ld a,$FB
        in a,($FE)
        rra
        jr nc,up
        ld a,$FD
        in a,($FE)
        rra
        jr c,idle

; Each way gives A, the step within the room; or at its edge B, the step into the neighbour in the table at HL.
down:   ld hl,rooms_neighbours_down
        ld b,-176
        ld a,c
        cp 176
        ld a,16
        jr c,within
        jr leave
up:     ld hl,rooms_neighbours_up
        ld b,176
        ld a,c
        cp 16
        ld a,-16
        jr nc,within
        jr leave
left:   ld hl,rooms_neighbours_left
        ld b,15
        ld a,c
        and 15
        ld a,-1
        jr nz,within
        jr leave
right:  ld hl,rooms_neighbours_right
        ld b,-15
        ld a,c
        cpl
        and 15
        ld a,1
        jr z,leave

within: add a,c
        call is_solid
        jr z,idle
        ld a,(place)
        ld hl,place
        ld (hl),c
        ld c,a
        call draw_cell
        jr moved

leave:  ld a,(room)
        call look_up
        cp ROOMS_NO_SCREEN
        jr z,idle
        ld d,a
        ld a,b
        add a,c
        ld e,a
        push de
        ld a,d
        call decode
        pop de
        ld a,e
        call is_solid
        jr z,stay
        ld (place),de           ; and the room
        call draw_room
        jp moved
stay:   call decode_room
        jp moved

decode_room:
        ld a,(room)
decode: ld de,cells
        jp rooms_decode

; Sets Z if the place in A is a wall, and leaves the place in C.
is_solid:
        ld c,a
        ld hl,cells
        call look_up
        ld hl,rooms_tile_collision
        call look_up
        cp ROOMS_COLLISION_SOLID
        ret

; Adds A to HL, and reads the byte there.
look_up:
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld a,(hl)
        ret

open_list:
        ld a,(room)
        jp rooms_entities_open

; Sets Z at the end of the list. Otherwise B is the type and C the place, and carry is set for the player.
next_entity:
        ld de,entity
        call rooms_entities_next
        ret z
        ld a,(entity+ROOMS_ENTITY_X)
        rrca
        rrca
        rrca
        rrca
        ld hl,entity+ROOMS_ENTITY_Y
        or (hl)
        ld c,a
        ld a,(entity+ROOMS_ENTITY_TYPE)
        ld b,a
        xor ROOMS_TYPE_PLAYER
        ret nz
        inc a
        scf
        ret

; Types are numbered in alphabetical order, which is also the order of the frames in sprites.png.
draw_entities:
        call open_list
another:
        call next_entity
        jr z,draw_player
        call nc,draw_sprite
        jr another
draw_player:
        ld b,ROOMS_TYPE_PLAYER
        ld a,(place)
        ld c,a
draw_sprite:
        call column_and_row
        ld a,b
        jp art_put

draw_room:
        ld de,cells
        ld bc,256*ROOMS_HEIGHT+ROOMS_WIDTH
        jp rooms_show

; Draws the cell at the place in C.
draw_cell:
        call column_and_row
        ld hl,cells
        ld a,c
        call look_up
        jp rooms_put

; Of the place in C, in E and D.
column_and_row:
        ld a,c
        and 15
        ld e,a
        xor c
        rrca
        rrca
        rrca
        rrca
        ld d,a
        ret

place:  db 0
room:   db 0
entity: ds ROOMS_ENTITY_SIZE
cells:  ds ROOMS_WIDTH*ROOMS_HEIGHT

        end start
