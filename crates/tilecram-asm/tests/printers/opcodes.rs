//! A program with every documented opcode, written out from the manuals' lists and not from the assembler's tables.

use tilecram_asm::Cpu;

/// Each line stands for every choice of one word from each `{a|b}`.
fn expand(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('{') else { return vec![line.into()] };
    let (choices, after) = rest.split_once('}').unwrap();
    choices.split('|').flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}

const Z80: &str = "
    {nop|halt|di|ei|daa|cpl|neg|ccf|scf|rlca|rla|rrca|rra|rld|rrd|ret|reti|retn|exx}
    {ld|cp|in}{i|ir|d|dr}
    {outi|otir|outd|otdr}
    ld {R},{R|M|$12}
    ld {M},{R|$12}
    ld a,{(bc)|(de)|($1234)|i|r}
    ld {(bc)|(de)|($1234)|i|r},a
    ld {bc|de|hl|sp|ix|iy},{$1234|($1234)}
    ld ($1234),{bc|de|hl|sp|ix|iy}
    {ld sp|ex (sp)},{hl|ix|iy}
    {push|pop} {bc|de|hl|af|ix|iy}
    ex {de,hl|af,af'}
    {add a,|adc a,|sub |sbc a,|and |xor |or |cp }{R|M|$12}
    {inc|dec} {R|M|bc|de|hl|sp|ix|iy}
    {add|adc|sbc} hl,{bc|de|hl|sp}
    add ix,{bc|de|ix|sp}
    add iy,{bc|de|iy|sp}
    {rlc|rrc|rl|rr|sla|sra|srl} {R|M}
    {bit|res|set} {0|1|2|3|4|5|6|7},{R|M}
    {jp|call} {|nz,|z,|nc,|c,|po,|pe,|p,|m,}$1234
    ret {nz|z|nc|c|po|pe|p|m}
    jp ({hl|ix|iy})
    {jr |jr nz,|jr z,|jr nc,|jr c,|djnz }near
    rst {0|8|16|24|32|40|48|56}
    im {0|1|2}
    in {a,($12)|a,(c)|b,(c)|c,(c)|d,(c)|e,(c)|h,(c)|l,(c)}
    out (c),{R}
    out ($12),a";

const SM83: &str = "
    {nop|halt|stop|di|ei|daa|cpl|ccf|scf|rlca|rla|rrca|rra|ret|reti}
    ld {R},{R|[hl]|$12}
    ld [hl],{R|$12}
    ld a,[{bc|de|hl+|hl-|$1234}]
    ld [{bc|de|hl+|hl-|$1234}],a
    ldh a,[{c|$FF12}]
    ldh [{c|$FF12}],a
    ld {bc|de|hl|sp},$1234
    ld {[$1234],sp|sp,hl|hl,sp-5}
    {push|pop} {bc|de|hl|af}
    {add|adc|sub|sbc|and|xor|or|cp} {R|[hl]|$12}
    {inc|dec} {R|[hl]|bc|de|hl|sp}
    add {hl,bc|hl,de|hl,hl|hl,sp|sp,-5}
    {rlc|rrc|rl|rr|sla|sra|swap|srl} {R|[hl]}
    {bit|res|set} {0|1|2|3|4|5|6|7},{R|[hl]}
    {jp|call} {|nz,|z,|nc,|c,}$1234
    ret {nz|z|nc|c}
    jp hl
    jr {|nz,|z,|nc,|c,}near
    rst {0|8|16|24|32|40|48|56}";

const MOS6502: &str = "
    {brk|nop|rti|rts|pha|php|pla|plp|clc|cld|cli|clv|sec|sed|sei|dex|dey|inx|iny|tax|tay|tsx|txa|txs|tya}
    {adc|and|cmp|eor|lda|ora|sbc|sta} {$12|$12,x|$1234|$1234,x|$1234,y|($12,x)|($12),y}
    {adc|and|cmp|eor|lda|ora|sbc|cpx|cpy|ldx|ldy} #$12
    {asl|lsr|rol|ror} a
    {asl|lsr|rol|ror|inc|dec|ldy} {$12|$12,x|$1234|$1234,x}
    {bit|cpx|cpy|ldx|stx|sty} {$12|$1234}
    {ldx $12,y|ldx $1234,y|stx $12,y|sty $12,x}
    {bcc|bcs|beq|bmi|bne|bpl|bvc|bvs} near
    {jmp $1234|jmp ($1234)|jsr $1234}";

/// The instructions, one a line. Short branches go to `near`.
pub fn instructions(cpu: Cpu) -> Vec<String> {
    let list = match cpu {
        Cpu::Z80 => Z80,
        Cpu::Mos6502 => MOS6502,
        Cpu::Sm83 => SM83,
    };
    let list = list.replace('R', "a|b|c|d|e|h|l").replace('M', "(hl)|(ix+5)|(iy-5)");
    list.trim().lines().map(str::trim).flat_map(expand).collect()
}

pub fn program(cpu: Cpu) -> String {
    let (branches, others): (Vec<_>, Vec<_>) =
        instructions(cpu).into_iter().partition(|line| line.ends_with("near"));
    format!("near:\n{}\n{}\n", branches.join("\n"), others.join("\n"))
}
