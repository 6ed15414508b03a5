//! Changes to the places where errors are caught.

use boa_engine::ast::{
    Expression, Position, Spanned,
    declaration::Binding,
    expression::{
        Identifier,
        access::{PropertyAccess, PropertyAccessField},
    },
    statement::Try,
};

use super::{CAUGHT, ISOLATE, REFUSE_CATCH, changes::Changes};

impl Changes<'_> {
    /// See `language::operands`. These uses of `Promise` catch what their arguments throw.
    pub fn isolate_promise(&mut self, callee: &Expression) {
        const CATCHING: [&str; 5] = ["all", "allSettled", "any", "race", "try"];
        let spell = |name: &Identifier| self.interner.resolve_expect(name.sym()).to_string();
        let (target, method) = match callee {
            Expression::PropertyAccess(PropertyAccess::Simple(access)) => match access.field() {
                PropertyAccessField::Const(name) if CATCHING.contains(&&*spell(name)) => {
                    (access.target(), format!(",'{}'", spell(name)))
                }
                _ => return,
            },
            _ => (callee, String::new()),
        };
        if let Expression::Identifier(name) = target
            && spell(name) == "Promise"
        {
            let start = self.edits.offset(name.span().start());
            self.edits
                .replace(start..start + "Promise".len(), format!("({ISOLATE}(Promise{method}))"));
        }
    }

    /// See `language::operands`. `inside` is the last name in the block that the clause guards.
    pub fn refuse_catch(&mut self, node: &Try, inside: Position) {
        let from = self.edits.offset(inside);
        let mut keywords = self.edits.text[from..].match_indices("catch").map(|(at, _)| from + at);
        let keyword = keywords.find(|&at| self.edits.text[..at].trim_end().ends_with('}'));
        match keyword.filter(|_| node.finally().is_none()) {
            Some(at) => self.edits.insert(at, format!("catch{{{REFUSE_CATCH}()}}try{{}}")),
            None => self.refuse(Some(("this `catch` inside a `finally`", inside.line_number()))),
        }
    }

    /// Shows the host each caught value, which may be an error in the engine's own words.
    pub fn vet_caught(&mut self, binding: &Binding) {
        let span = match binding {
            Binding::Identifier(name) => name.span(),
            Binding::Pattern(pattern) => pattern.span(),
        };
        let (start, end) = (self.edits.offset(span.start()), self.edits.offset(span.end()));
        let Some(bracket) = self.edits.next(end, ")") else { return };
        let Some(brace) = self.edits.next(bracket + 1, "{") else { return };
        if let Binding::Identifier(_) = binding {
            let name = &self.edits.text[start..end];
            return self.edits.insert(brace + 1, format!("{CAUGHT}({name});"));
        }
        self.edits.insert(start, format!("{CAUGHT}Value){{let "));
        self.edits.replace(bracket..bracket + 1, format!("={CAUGHT}({CAUGHT}Value)"));
        self.edits.replace(brace..brace + 1, ";");
    }
}
