//! Orders objects so that the pen seldom has to go back.

use std::collections::BTreeSet;

use super::{Object, Shape};

/// Objects that overlap keep their order.
pub fn shortest(objects: &[Object], shapes: &[Shape], cells: usize) -> Vec<Object> {
    let (mut above, mut below) = (vec![Vec::new(); objects.len()], vec![0; objects.len()]);
    let mut painters = vec![None; cells];
    for (number, object) in objects.iter().enumerate() {
        for (cell, _) in object.cells(shapes) {
            if let Some(under) = painters[cell].replace(number).filter(|&under| under != number) {
                above[under].push(number);
                below[number] += 1;
            }
        }
    }
    let free = (0..objects.len()).filter(|&number| below[number] == 0);
    let mut free: BTreeSet<_> = free.map(|number| (objects[number].at, number)).collect();
    let (mut route, mut pen) = (Vec::new(), 0);
    while let Some(&(at, number)) = free.range((pen, 0)..).next().or(free.first()) {
        free.remove(&(at, number));
        route.push(objects[number]);
        pen = at;
        for &over in &above[number] {
            below[over] -= 1;
            free.extend((below[over] == 0).then_some((objects[over].at, over)));
        }
    }
    route
}
