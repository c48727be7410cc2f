# Unpacks LZO1X from $t0 to $t1, and leaves both at their ends. It checks nothing.
# $t2 is the token, $t3 a count, $t4 an offset, $t5 how many literals came last, and $t6 is spare.
        lbu     $t2, 0($t0)
        addu    $t5, $zero, $zero
        addiu   $t3, $t2, -17
        blez    $t3, token
        nop
        addiu   $t0, $t0, 1
literals:
        addu    $t5, $t3, $zero
        addu    $t3, $t3, $t1
literal:
        lbu     $t2, 0($t0)
        addiu   $t1, $t1, 1
        addiu   $t0, $t0, 1
        bne     $t1, $t3, literal
        sb      $t2, -1($t1)
token:
        lbu     $t2, 0($t0)
        lbu     $t4, 1($t0)             # the two short kinds of copy need it
        sltiu   $t6, $t2, 64
        bne     $t6, $zero, low_token
        addiu   $t0, $t0, 1
        srl     $t3, $t2, 5             # llldddss hhhhhhhh
        addiu   $t3, $t3, 1
        sll     $t4, $t4, 3
short_copy:
        srl     $t6, $t2, 2
        andi    $t6, $t6, 7
        addu    $t4, $t4, $t6
        addiu   $t0, $t0, 1
copy:                                   # $t3 bytes from $t4 + 1 back
        subu    $t4, $t1, $t4
        addu    $t3, $t3, $t1
copy_byte:
        lbu     $t6, -1($t4)
        addiu   $t1, $t1, 1
        addiu   $t4, $t4, 1
        bne     $t1, $t3, copy_byte
        sb      $t6, -1($t1)
        andi    $t3, $t2, 3
        beq     $t3, $zero, token
        addu    $t5, $zero, $zero
        beq     $zero, $zero, literals
low_token:
        sltiu   $t6, $t2, 16            # also fills the delay slot above
        beq     $t6, $zero, long_copy
        sltiu   $t3, $t2, 32
        beq     $t5, $zero, count
        addiu   $t6, $zero, 15
        sltiu   $t6, $t5, 4             # 0000ddss hhhhhhhh
        sll     $t4, $t4, 2
        bne     $t6, $zero, short_copy
        addiu   $t3, $zero, 2
        addiu   $t4, $t4, 2048
        beq     $zero, $zero, short_copy
        addiu   $t3, $zero, 3
long_copy:
        bne     $t3, $zero, count
        addiu   $t6, $zero, 7
        addiu   $t6, $zero, 31
count:                                  # from the token's bits under $t6
        and     $t3, $t2, $t6
        bne     $t3, $zero, counted
        sltiu   $t5, $t2, 16
        addiu   $t3, $t6, -255
count_on:
        lbu     $t6, 0($t0)
        addiu   $t0, $t0, 1
        beq     $t6, $zero, count_on
        addiu   $t3, $t3, 255
        addu    $t3, $t3, $t6
counted:
        bne     $t5, $zero, literals
        addiu   $t3, $t3, 3
        addiu   $t3, $t3, -1
        andi    $t5, $t2, 32
        andi    $t6, $t2, 8
        lbu     $t2, 0($t0)             # ddddddss DDDDDDDD
        lbu     $t4, 1($t0)
        addiu   $t0, $t0, 2
        sll     $t4, $t4, 8
        addu    $t4, $t4, $t2
        bne     $t5, $zero, copy
        srl     $t4, $t4, 2
        sll     $t6, $t6, 11            # from 16,384 back; exactly that is the end
        addu    $t4, $t4, $t6
        bne     $t4, $zero, copy
        addiu   $t4, $t4, 16383
