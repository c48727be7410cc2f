//! Adapts cc65's `__fastcall__`: the last argument and the result are in A and X, and the other arguments are on the
//! compiler's own stack.

use super::{Adapter, CType, Function, Place};

/// cc65's routines that pop one byte and two.
pub(super) const RUNTIME: [&str; 2] = ["popa", "popax"];

pub(super) fn adapter(function: &Function) -> Adapter {
    let (mut before, mut loads) = (Vec::new(), Vec::new());
    for (position, parameter) in function.parameters.iter().enumerate().rev() {
        let size = parameter.kind.size();
        if position + 1 < function.parameters.len() {
            before.push(format!("jsr {}", RUNTIME[size - 1]));
        }
        let variable = match &parameter.place {
            Place::Variable(name) => name.clone(),
            // The first argument is popped last, so nothing disturbs it.
            Place::Registers("a" | "xa") if position == 0 => continue,
            Place::Registers(names) => {
                let name = format!("{}_{}", function.adapter_label(), parameter.name);
                before.push(format!(".ram {name}, {size}"));
                loads.extend(
                    names
                        .chars()
                        .rev()
                        .zip(bytes(&name))
                        .map(|(to, from)| format!("ld{to} {from}")),
                );
                name
            }
            Place::Carry => continue,
        };
        before.extend(
            "ax".chars()
                .zip(bytes(&variable))
                .take(size)
                .map(|(from, to)| format!("st{from} {to}")),
        );
    }
    before.append(&mut loads);
    let after =
        function.result.as_ref().map_or_else(Vec::new, |(kind, place)| result(*kind, place));
    Adapter { before, after }
}

fn bytes(variable: &str) -> [String; 2] {
    [variable.into(), format!("{variable}+1")]
}

fn result(kind: CType, place: &Place) -> Vec<String> {
    let into_a = |register: char| (register != 'a').then(|| format!("t{register}a"));
    let mut lines: Vec<String> = match place {
        Place::Carry => vec!["lda #0".into(), "rol a".into()],
        Place::Variable(name) => "ax"
            .chars()
            .zip(bytes(name))
            .take(kind.size())
            .map(|(to, from)| format!("ld{to} {from}"))
            .collect(),
        Place::Registers(names) => match names.chars().collect::<Vec<_>>()[..] {
            [low] | ['x', low] => into_a(low).into_iter().collect(),
            ['y', low] => into_a(low).into_iter().chain(["pha\ntya\ntax\npla".into()]).collect(),
            [_, 'y'] => vec!["tax\ntya".into()],
            _ => vec!["tay\ntxa\npha\ntya\ntax\npla".into()],
        },
    };
    // Callers take even a byte as all of A and X.
    if kind == CType::U8 {
        lines.push("ldx #0".into());
    }
    lines
}
