//! Runs a plan's C, for the coders' tests of features that training might not choose.

use std::fs;
use std::process::Command;

use super::*;
use crate::map::tests::job;

const FLAGS: &str =
    "-std=c99 -Wall -Wextra -pedantic -Werror -fsanitize=undefined -fno-sanitize-recover=all";

pub fn assert_decodes(plan: &Plan, grids: &[Grid]) {
    let screens = Screens::new(job(grids, Cpu::Z80, Access::Whole)).unwrap();
    let streams = plan.encode(&screens).unwrap();
    let source = Candidate::new(plan.clone(), &streams, &screens, "set").unwrap().source;
    let (count, width, cells) = (grids.len(), grids[0].width(), grids[0].cells().len());
    let program = format!(
        "#include <stdint.h>\n#include <stdio.h>\n{source}
        int main(void) {{
            for (unsigned screen = 0; screen < {count}; screen++) {{
                uint16_t cells[{cells}];
                set_decode(screen, cells, {width});
                for (int at = 0; at < {cells}; at++) putchar(cells[at]);
            }}
        }}"
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.c"), &program).unwrap();
    let mut gcc = Command::new("gcc");
    let built = gcc.current_dir(&folder).args(FLAGS.split(' ')).arg("set.c").output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new(folder.path().join("a.out")).output().unwrap();
    assert!(ran.stdout.iter().eq(grids.iter().flat_map(Grid::cells)), "{program}");
}
