# A PlayStation executable that unpacks the streams at 0x80010800 and 0x80011000 to 0x80100000 and 0x80110000, and
# keeps their ends in $s0 and $s1. Its decompressor is for rle-pairs, up to a count of zero. START chooses how that
# begins.
        .set noreorder
        .ascii  "PS-X EXE"
        .org    0x10
        .word   0x80010000, 0, 0x80010000, 0x2000
        .org    0x800
        lui     $s2, 0x8001
        ori     $a2, $s2, 0x0800
        bal     unpack
        lui     $a0, 0x8010
        move    $s0, $v0
        ori     $a2, $s2, 0x1000
        bal     unpack
        lui     $a0, 0x8011
        move    $s1, $v0
stop:   b       stop
        nop

        .org    0x900
# From $a2 to $a0. It returns the end of what it wrote.
unpack:
.if START == 0                          # a frame, as a compiler starts
        addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        addiu   $sp, $sp, 8
.elseif START == 1                      # a branch, with its delay slot
        bnez    $a2, pair
        nop
        break
.elseif START == 2                      # a branch in the second place
        move    $v0, $a0
        beqz    $a2, done
        nop
.endif                                  # or else loads, which its loop comes back to
pair:   lbu     $t1, 1($a2)
        lbu     $t0, 0($a2)
        beqz    $t1, done
        addiu   $a2, $a2, 2
run:    sb      $t0, 0($a0)
        addiu   $t1, $t1, -1
        bnez    $t1, run
        addiu   $a0, $a0, 1
        b       pair
        nop
done:   jr      $ra
        move    $v0, $a0
        .org    0x2800
