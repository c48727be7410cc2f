//! Names and comments, and making a user's text safe to put in them.

/// Well under what any supported assembler or compiler tells apart, even with a prefix.
const MAX_SYMBOL_LENGTH: usize = 48;

/// Under the longest line that any supported assembler reads.
const MAX_COMMENT_LENGTH: usize = 200;

/// Any name as ASCII letters, digits and underscores, not starting with a digit: `Château 2` is `Chateau_2`.
pub fn symbol(name: &str) -> String {
    let ascii = deunicode::deunicode(name);
    let words = ascii.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut symbol = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if symbol.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        symbol.insert(0, '_');
    }
    symbol.truncate(MAX_SYMBOL_LENGTH);
    symbol
}

/// Text that cannot end or extend a comment, whether that is `; text` or C's `/* text */`.
pub fn comment(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\u{2028}' | '\u{2029}' => ' ',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    let line: String = text.chars().take(MAX_COMMENT_LENGTH).map(plain).collect();
    // A backslash at the end would join the next line to this one.
    line.trim_end_matches([' ', '\\']).replace("*/", "* /").replace("/*", "/ *")
}

/// `text` cut after the letters, digits and underscores that it starts with.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    text.split_at(end.unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_a_symbol() {
        for (name, expected) in [
            ("Château 2", "Chateau_2"),
            ("1-up!", "_1_up"),
            ("", "_"),
            ("лес", "les"),
            ("a\nb", "a_b"),
        ] {
            assert_eq!(symbol(name), expected);
        }
    }

    #[test]
    fn text_stays_inside_its_comment() {
        assert_eq!(comment("a\r\n\tret */*/ b \\"), "a   ret * / * / b");
    }
}
