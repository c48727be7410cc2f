//! The hook's assembly, up to where the routine's own first instructions follow.

use super::mips::Register;
use super::settings::Returns;

/// The bytes of stack that it takes: the seven registers that it uses, then its two arguments, rounded up to 8.
pub const FRAME: u32 = 40;
const SOURCE: usize = 28;
const DESTINATION: usize = 32;

/// How the game calls its routine.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub source: Register,
    pub destination: Register,
    pub returns: Returns,
}

pub fn hook(Call { source, destination, returns }: Call, tag: &[u8]) -> String {
    let result = match returns {
        Returns::Length => format!("lw $v0, {DESTINATION}($sp)\nnop\nsubu $v0, $t1, $v0"),
        Returns::Destination => format!("lw $v0, {DESTINATION}($sp)"),
        Returns::DestinationEnd => "addu $v0, $t1, $zero".into(),
        Returns::SourceEnd => "addu $v0, $t0, $zero".into(),
        Returns::Zero => "addu $v0, $zero, $zero".into(),
        Returns::Nothing => String::new(),
    };
    // The tag is compared in a register that does not hold the source.
    let (spare, slot) = if source.to_string() == "$t0" { ("$t1", 4) } else { ("$t0", 0) };
    let compare = tag.iter().enumerate().map(|(at, byte)| {
        format!("lbu {spare}, {at}({source})\nnop\nxori {spare}, {spare}, 0x{byte:02X}\nbne {spare}, $zero, untagged\n")
    });
    let each = |operation| {
        let lines = (0..7).map(move |number| {
            (format!("{operation} $t{number}, {}($sp)\n", 4 * number), 4 * number)
        });
        lines
            .filter(move |&(_, at)| operation == "lw" || at != slot)
            .map(|(line, _)| line)
            .collect::<String>()
    };
    let (compare, save, restore, length) =
        (String::from_iter(compare), each("sw"), each("lw"), tag.len());
    let before = format!(
        ".set noreorder\n.set noat\nhook:\naddiu $sp, $sp, -{FRAME}\nsw {source}, {SOURCE}($sp)\n\
         sw {destination}, {DESTINATION}($sp)\nsw {spare}, {slot}($sp)\n{compare}{save}\
         lw $t0, {SOURCE}($sp)\nlw $t1, {DESTINATION}($sp)\naddiu $t0, $t0, {length}"
    );
    let after = format!(
        "{result}\n{restore}jr $ra\naddiu $sp, $sp, {FRAME}\nuntagged:\nlw {spare}, {slot}($sp)\naddiu $sp, $sp, {FRAME}"
    );
    [&indented(&before), include_str!("lzo.s"), &indented(&after)].concat()
}

fn indented(text: &str) -> String {
    let line = |line: &str| match line.split_once(' ') {
        _ if line.ends_with(':') => format!("{line}\n"),
        Some((name, operands)) => format!("        {name:7} {operands}\n"),
        None => format!("        {line}\n"),
    };
    text.lines().filter(|line| !line.is_empty()).map(line).collect()
}
