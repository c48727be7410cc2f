-- Drives MAME: loads any tape, presses each key, and saves the picture after it.
local machine = manager.machine

local function wait(frames)
  for _ = 1, frames do coroutine.yield() end
end

local function save(number)
  local pixels, width = machine.screens[':screen']:pixels()
  local file = io.open(number .. '.bgra', 'wb')
  file:write(pixels)
  file:close()
  print('width ' .. width)
end

local function play()
  wait(START)
  if TAPE then
    machine.natkeyboard:post('load ""\r')
    wait(100)
    local tape = machine.cassettes[':cassette']
    tape:play()
    while tape.is_playing and tape.position < tape.length do wait(1) end
  end
  wait(3 * PATIENCE)
  save(0)
  for number, key in ipairs(PRESSES) do
    local field = machine.ioport.ports[KEYS[key][1]]:field(KEYS[key][2])
    field:set_value(1)
    wait(HOLD)
    field:set_value(0)
    wait(PATIENCE)
    save(number)
  end
end

local player = coroutine.create(play)
emu.register_frame_done(function()
  local running, problem = coroutine.resume(player)
  if not running then
    -- MAME's own way out sometimes crashes while it frees the script.
    print(problem)
    io.stdout:flush()
    os.exit(0)
  end
end)
