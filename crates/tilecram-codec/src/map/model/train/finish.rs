//! Turns the trainer's list into the rules that a decoder runs.

use super::condition::Source;
use super::list::{Held, List, Step};
use super::samples::{Feature, Samples};
use crate::map::model::Model;
use crate::map::model::predictor::{Predictor, Special};
use crate::map::model::rule::{Operand, Rule};

pub fn model(list: &List, samples: &Samples) -> Model {
    let used = list.features();
    let is_special =
        |&feature: &Feature| used >> feature & 1 != 0 && samples.special(feature).is_some();
    let specials: Vec<Feature> = samples.features().filter(is_special).collect();
    let operand = |source: Source| match samples.predictors.get(usize::from(source.feature)) {
        None => Operand::Constant(source.constant),
        Some(Predictor::Back(distance)) => Operand::Back(*distance),
        Some(Predictor::Special(_)) => {
            Operand::Special(specials.partition_point(|&feature| feature < source.feature))
        }
    };

    let (mut rules, mut held, mut open) = (Vec::new(), Held::default(), Vec::new());
    for node in &list.nodes {
        match node.step {
            Step::Guess(source) => {
                rules.push(Rule::Guess { tile: operand(source), odds: node.odds })
            }
            Step::If(test) => {
                let (hold, object) = held.prepare(test);
                rules.extend(hold.map(|feature| Rule::Hold(operand(Source::feature(feature)))));
                open.push((held, rules.len()));
                rules.push(match test.span {
                    0 => Rule::Equal { to: operand(object), skip: 0 },
                    _ => Rule::AtLeast { least: object.constant, skip: 0 },
                });
                held = held.inside(test);
            }
            Step::End => {
                let (outside, test) = open.pop().expect("blocks nest");
                let length = rules.len() - test - 1;
                if let Rule::Equal { skip, .. } | Rule::AtLeast { skip, .. } = &mut rules[test] {
                    *skip = length;
                }
                held = held.meet(outside);
            }
        }
    }

    // The last rule is a guess too, so it must differ from the one before. Of two different ones, one does.
    let guessed = guessed_values(list, samples);
    let mut rarest: Vec<u8> = (0..=255).rev().collect();
    rarest.sort_by_key(|&value| guessed[usize::from(value)]);
    let ends = if guessed[usize::from(rarest[1])] == 0 { &rarest[1..2] } else { &rarest[..2] };
    rules.extend(ends.iter().map(|&value| Rule::Guess { tile: Operand::Constant(value), odds: 0 }));
    Model {
        rules: rules.into_iter().map(|rule| rule.to_bytes(specials.len())).collect(),
        specials: specials
            .iter()
            .filter_map(|&feature| samples.special(feature).cloned())
            .collect(),
        plain: samples.plain,
        spare: rarest[0],
    }
}

/// For each value, 0 only if no rule can ever guess it, and otherwise roughly how common it is.
fn guessed_values(list: &List, samples: &Samples) -> [usize; 256] {
    let mut guessed = samples.tile_counts;
    guessed[0] += 1;
    let tiles: Vec<u8> = (0..=255).filter(|&tile| guessed[usize::from(tile)] > 0).collect();
    for node in &list.nodes {
        if let Step::Guess(source) = node.step
            && let Some(Special::Plus { step, .. }) = samples.special(source.feature)
        {
            tiles.iter().for_each(|tile| guessed[usize::from(tile.wrapping_add(*step))] += 1);
        }
    }
    guessed
}
