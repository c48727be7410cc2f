//! Symbols and their scopes.

use rustc_hash::FxHashMap;

use crate::expr::SymbolId;
use crate::program::{Meaning, Symbol};
use crate::text::split_word;
use crate::{Cpu, Problem, isa};

/// A position in the list of scopes. The whole program is scope 0.
pub(crate) type ScopeId = usize;

/// How deeply scopes may nest.
const MAX_SCOPE_DEPTH: usize = 16;

struct Scope {
    /// What its symbols' full names start with.
    prefix: String,
    outer: Option<ScopeId>,
}

pub(crate) struct Names {
    cpu: Cpu,
    pub symbols: Vec<Symbol>,
    ids: FxHashMap<String, SymbolId>,
    scopes: Vec<Scope>,
}

impl Names {
    pub fn new(cpu: Cpu) -> Self {
        let scopes = vec![Scope { prefix: String::new(), outer: None }];
        Self { cpu, symbols: Vec::new(), ids: FxHashMap::default(), scopes }
    }

    pub fn open(&mut self, outer: ScopeId, label: SymbolId) -> Result<ScopeId, Problem> {
        if self.outwards(outer).count() > MAX_SCOPE_DEPTH {
            return Err(Problem::Expected("scopes nested less deeply"));
        }
        let prefix = format!("{}_", self.symbols[label].name);
        self.scopes.push(Scope { prefix, outer: Some(outer) });
        Ok(self.scopes.len() - 1)
    }

    pub fn define(
        &mut self,
        scope: ScopeId,
        name: &str,
        line: usize,
        meaning: Meaning,
    ) -> Result<SymbolId, Problem> {
        if !split_word(name).1.is_empty()
            || name.bytes().next().is_none_or(|first| first.is_ascii_digit())
        {
            return Err(Problem::Expected("a name"));
        }
        // Printed names have a prefix, so the user may know a variable as `x` or `y`. No operand can use that name.
        let is_coordinate = matches!((name, &meaning), ("x" | "y", Meaning::Constant(_)));
        if isa::is_reserved(self.cpu, name) && !is_coordinate {
            return Err(Problem::Reserved(name.into()));
        }
        let name = [&self.scopes[scope].prefix, name].concat();
        if self.ids.insert(name.clone(), self.symbols.len()).is_some() {
            return Err(Problem::Duplicate(name));
        }
        self.symbols.push(Symbol { name, line, meaning, exported: false });
        Ok(self.symbols.len() - 1)
    }

    pub fn find(&self, scope: ScopeId, name: &str) -> Result<SymbolId, Problem> {
        self.outwards(scope)
            .find_map(|scope| self.ids.get(&[&scope.prefix, name].concat()).copied())
            .ok_or_else(|| Problem::Undefined(name.into()))
    }

    fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| Some(&self.scopes[scope.outer?]))
    }
}
