//! Writes `PREFIX.h`.

use tilecram_asm::{Export, ExportKind, PrintOptions, Program, comment};

use super::{CType, Compiler, Function, Linkage, gbdk, sdcc};

impl Linkage<'_> {
    pub fn header(
        &self,
        program: &Program,
        options: &PrintOptions,
        include: Option<&str>,
    ) -> String {
        let guard = options.name("TILECRAM_H");
        let (mut constants, mut data, mut functions) =
            (String::new(), String::new(), String::new());
        for export in program.exports() {
            let name = options.name(export.name);
            let remark = export.comment.map(|text| format!(" /* {} */", comment(text.trim())));
            let remark = remark.unwrap_or_default();
            match (export.kind, self.function(export.name)) {
                (ExportKind::Constant(value), _) => {
                    constants += &format!("#define {name} {}{remark}\n", literal(value))
                }
                (_, Some((word, _))) if word.is_word => {
                    data += &format!("extern uint16_t {name}; /* {} */\n", comment(&word.about))
                }
                (_, Some((function, _))) => functions += &self.prototype(function, &name, options),
                _ => data += &self.array(export, &name, &remark),
            }
        }
        let blocks = [
            format!(
                "/* Made by tilecram, and free to use under 0BSD. */\n#ifndef {guard}\n#define {guard}\n"
            ),
            "#include <stdint.h>\n".into(),
            include.map(|name| format!("#include \"{name}\"\n")).unwrap_or_default(),
            self.old_convention(options),
            constants,
            data,
            if self.is_gbdk() { gbdk::declarations(program, options) } else { String::new() },
            functions.trim_start().into(),
            "#endif\n".into(),
        ];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Before SDCC 4.2, and in sccz80, there is no keyword for it.
    fn old_convention(&self, options: &PrintOptions) -> String {
        let name = options.name(OLD_CONVENTION);
        match self.compiler {
            Compiler::Sdcc { registers: false, .. } | Compiler::Z88dk => {
                format!(
                    "#ifdef __SDCCCALL\n#define {name} __sdcccall(0)\n#else\n#define {name}\n#endif\n"
                )
            }
            _ => String::new(),
        }
    }

    fn array(&self, export: Export, name: &str, remark: &str) -> String {
        let constant = if export.kind == ExportKind::Label { "const " } else { "" };
        let pragma = match (self.compiler, export.kind) {
            (Compiler::Cc65, ExportKind::ZeroPage) => format!("#pragma zpsym(\"{name}\")\n"),
            _ => String::new(),
        };
        format!("extern {constant}uint8_t {name}[];{remark}\n{pragma}")
    }

    fn prototype(&self, function: &Function, name: &str, options: &PrintOptions) -> String {
        let parameters = function.parameters.iter();
        let parameters: Vec<_> = parameters
            .map(|parameter| format!("{}{}", c_type(parameter.kind), parameter.name))
            .collect();
        let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
        let result = function.result.as_ref().map_or("void ", |(kind, _)| c_type(*kind));
        let declared = match self.compiler {
            Compiler::Cc65 => format!("__fastcall__ {name}({parameters})"),
            Compiler::Z88dk => {
                format!("{name}({parameters}) __smallc {}", options.name(OLD_CONVENTION))
            }
            Compiler::Sdcc { registers: false, .. } => {
                format!("{name}({parameters}) {}", options.name(OLD_CONVENTION))
            }
            Compiler::Sdcc { cpu, .. } => {
                let convention = u8::from(sdcc::argument_registers(cpu, function).is_some());
                format!("{name}({parameters}) __sdcccall({convention})")
            }
        };
        format!("\n/* {} */\n{result}{declared};\n", comment(&function.about))
    }
}

const OLD_CONVENTION: &str = "OLD_CALL";

fn c_type(kind: CType) -> &'static str {
    match kind {
        CType::U8 => "uint8_t ",
        CType::U16 => "uint16_t ",
        CType::I16 => "int16_t ",
        CType::Pointer => "uint8_t *",
    }
}

/// An `int` has 16 bits in every compiler.
fn literal(value: i32) -> String {
    match value {
        ..0 => format!("({value})"),
        0x8000..=0xFFFF => format!("{value}u"),
        _ => value.to_string(),
    }
}
