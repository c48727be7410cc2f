//! A session's text: lines of `Key=value`, in any order.

use crate::level::Problem;
use crate::level::limits::MAX_CELLS;
use crate::level::reader::lines;

pub struct Settings<'a>(pub &'a str);

pub struct Setting<'a> {
    line: usize,
    key: &'static str,
    pub value: &'a str,
}

impl<'a> Settings<'a> {
    pub fn get(&self, key: &'static str) -> Option<Setting<'a>> {
        lines(self.0).find_map(|(line, text)| {
            let value = text.trim().strip_prefix(key)?.trim_start().strip_prefix('=')?.trim_start();
            Some(Setting { line, key, value })
        })
    }

    pub fn required(&self, key: &'static str) -> Result<Setting<'a>, Problem> {
        self.get(key).ok_or(Problem::NoSetting(key))
    }

    pub fn number(&self, key: &'static str) -> Result<Option<usize>, Problem> {
        let number = |setting: Setting| {
            setting.value.parse::<u32>().map_err(|_| setting.expected("a number", setting.value))
        };
        Ok(self.get(key).map(number).transpose()?.map(|number| number as usize))
    }
}

impl Setting<'_> {
    fn expected(&self, expected: &'static str, found: &str) -> Problem {
        Problem::Setting {
            line: self.line,
            key: self.key,
            expected,
            found: found.chars().take(20).collect(),
        }
    }

    pub fn wrong_length(&self, found: usize, needed: usize) -> Problem {
        Problem::SettingLength { line: self.line, key: self.key, found, needed }
    }

    /// Hexadecimal numbers of `digits` each, where `[n]` after one makes n of it in all. There must be `least`.
    pub fn numbers(&self, digits: usize, least: usize) -> Result<Vec<u32>, Problem> {
        let hex =
            |text: &str| u32::from_str_radix(text, 16).ok().filter(|_| !text.starts_with('+'));
        let (mut numbers, mut rest) = (Vec::new(), self.value);
        while !rest.is_empty() {
            let run = rest.split_at_checked(digits).and_then(|(number, after)| {
                let counted = after.strip_prefix('[').map(|after| after.split_once(']'));
                let (count, after) = counted.unwrap_or(Some(("1", after)))?;
                Some((hex(number)?, hex(count)? as usize, after))
            });
            let (number, count, after) =
                run.ok_or_else(|| self.expected("hexadecimal, such as 0f00[1e]", rest))?;
            if count > MAX_CELLS - numbers.len() {
                return Err(Problem::TooMany {
                    what: "values in one line of a session",
                    limit: MAX_CELLS,
                });
            }
            numbers.resize(numbers.len() + count, number);
            rest = after;
        }
        if numbers.len() < least {
            Err(self.wrong_length(numbers.len(), least))
        } else {
            Ok(numbers)
        }
    }

    pub fn bytes(&self, least: usize) -> Result<Vec<u8>, Problem> {
        Ok(self.numbers(2, least)?.into_iter().map(|byte| byte as u8).collect())
    }

    pub fn exactly(&self, count: usize) -> Result<Vec<u8>, Problem> {
        let bytes = self.bytes(count)?;
        if bytes.len() == count { Ok(bytes) } else { Err(self.wrong_length(bytes.len(), count)) }
    }
}
