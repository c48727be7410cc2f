//! Numbers and sizes as people type them, and the wording that messages share.

use std::fmt::Display;

use crate::Size;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("expected a number, such as 200, 0xC8 or $C8")]
    NotANumber,
    #[error("the most that fits here is {0}")]
    TooLarge(u64),
    #[error("expected a width and a height above zero, such as 16x10")]
    NotASize,
}

/// An unsigned number in decimal, or in hexadecimal after `0x` or `$`.
pub fn number<T: TryFrom<u64>>(text: &str) -> Result<T, ValueError> {
    let text = text.trim();
    let hex = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix));
    let value = hex.map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(value.map_err(|_| ValueError::NotANumber)?).map_err(|_| ValueError::TooLarge(most))
}

/// `WxH`, each a [`number`].
pub fn size(text: &str) -> Result<Size, ValueError> {
    // Hexadecimal has an x of its own, so try each one as the separator.
    text.match_indices(['x', 'X', '×'])
        .find_map(|(at, separator)| {
            let side = |text| number::<u32>(text).ok().filter(|&side| side > 0);
            Some(Size::new(
                side(&text[..at])? as usize,
                side(&text[at + separator.len()..])? as usize,
            ))
        })
        .ok_or(ValueError::NotASize)
}

/// `1 pixel` or `2 pixels`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ty") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ties"),
        None => format!("{count} {noun}s"),
    }
}

/// As in `"Walls", "Floor"`.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("{:?}", name.as_ref())).collect();
    if quoted.is_empty() { "none".into() } else { quoted.join(", ") }
}

/// As in `nes, msx or sms`, where `word` is `or`.
pub fn listed_with(word: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    match &Vec::from_iter(items.into_iter().map(|item| item.to_string()))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {word} {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// Says that `word` is no known `kind`, and names the likely one, or else all.
pub fn no_such<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (known, lower) = (Vec::from_iter(known), word.to_lowercase());
    let distances = known.iter().map(|other| (strsim::damerau_levenshtein(&lower, other), other));
    match distances.min_by_key(|&(distance, _)| distance) {
        Some((distance, likely)) if distance <= likely.len().div_ceil(3) => {
            format!("there is no {kind} `{word}`; did you mean `{likely}`?")
        }
        _ => format!("there is no {kind} `{word}`; expected one of {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_may_be_decimal_or_hexadecimal() {
        for text in ["200", "0xC8", "0Xc8", "$c8"] {
            assert_eq!(number::<u8>(text), Ok(200));
        }
        assert_eq!(number::<u16>("0x10000"), Err(ValueError::TooLarge(65535)));
        assert_eq!(number::<u16>("-1"), Err(ValueError::NotANumber));
    }

    #[test]
    fn sizes_may_be_hexadecimal_but_not_empty() {
        for text in ["16x10", "16X10", "0x10x0xA", "$10 x 10"] {
            assert_eq!(size(text), Ok(Size::new(16, 10)));
        }
        for text in ["0x10", "16", "16x0", "x"] {
            assert_eq!(size(text), Err(ValueError::NotASize));
        }
    }
}
