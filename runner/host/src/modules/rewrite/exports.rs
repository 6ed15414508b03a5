//! The names that Node finds in a CommonJS file without running it, for ES modules to import.

use std::{convert::Infallible, ops::ControlFlow};

use boa_engine::{
    ast::{
        Expression,
        expression::{
            Call,
            access::{PropertyAccess, PropertyAccessField},
            literal::{LiteralKind, PropertyDefinition},
            operator::{
                Assign,
                assign::{AssignOp, AssignTarget},
            },
        },
        property::PropertyName,
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym, ToInternedString},
};

use super::{Tree, parse};
use crate::modules::source::Kind;

#[derive(Default)]
pub struct Exports {
    pub names: Vec<String>,
    /// The specifiers of modules whose names it passes on.
    pub passes_on: Vec<String>,
    /// It has a form for which Node's answer is not known here.
    pub is_unsure: bool,
}

pub fn find(text: &str) -> Exports {
    let mut interner = Interner::new();
    let tree = parse(text, Kind::CommonJs, &mut interner);
    let mut search = Search { interner: &interner, found: Exports::default() };
    if let Ok(Tree::Script(script)) = tree {
        let ControlFlow::Continue(()) = search.visit_script(&script);
    }
    search.found.is_unsure |= text.contains("__export") || text.contains("exports[key]");
    search.found
}

struct Search<'a> {
    interner: &'a Interner,
    found: Exports,
}

impl Search<'_> {
    fn spell(&self, symbol: Sym) -> String {
        self.interner.resolve_expect(symbol).to_string()
    }

    fn is(&self, expression: &Expression, texts: &[&str]) -> bool {
        matches!(expression, Expression::Identifier(_) | Expression::PropertyAccess(_))
            && texts.contains(&&*expression.to_interned_string(self.interner))
    }

    fn is_exports(&self, expression: &Expression) -> bool {
        self.is(expression, &["exports", "module.exports"])
    }

    fn string(&self, expression: &Expression) -> Option<String> {
        let Expression::Literal(literal) = expression else { return None };
        let LiteralKind::String(text) = literal.kind() else { return None };
        Some(self.spell(*text))
    }

    fn required(&self, expression: &Expression) -> Option<String> {
        let Expression::Call(call) = expression else { return None };
        self.string(call.args().first().filter(|_| self.is(call.function(), &["require"]))?)
    }

    fn key(&self, name: &PropertyName) -> Option<String> {
        name.literal().map(|name| self.spell(name.sym()))
    }

    /// Node reads an object literal only as far as its values are single words.
    fn replace_exports(&mut self, value: &Expression) {
        self.found.passes_on = Vec::from_iter(self.required(value));
        let Expression::ObjectLiteral(object) = value else { return };
        for property in object.properties() {
            match property {
                PropertyDefinition::IdentifierReference(name) => {
                    self.found.names.push(self.spell(name.sym()))
                }
                PropertyDefinition::SpreadObject(Expression::Identifier(_)) => {}
                PropertyDefinition::SpreadObject(spread) if self.required(spread).is_some() => {
                    self.found.passes_on.extend(self.required(spread))
                }
                PropertyDefinition::Property(name, value) => {
                    let text = value.to_interned_string(self.interner);
                    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
                    self.found.is_unsure |= matches!(value, Expression::ArrowFunction(_));
                    let starts_with_word =
                        text.starts_with(|c: char| is_word(c) && !c.is_numeric());
                    let Some(name) = self.key(name).filter(|_| starts_with_word) else { return };
                    self.found.names.push(name);
                    if !text.chars().all(is_word) {
                        return;
                    }
                }
                _ => return self.found.is_unsure = true,
            }
        }
    }
}

impl Visitor<'_> for Search<'_> {
    type BreakTy = Infallible;

    fn visit_assign(&mut self, node: &Assign) -> ControlFlow<Infallible> {
        if let (AssignOp::Assign, AssignTarget::Access(PropertyAccess::Simple(access))) =
            (node.op(), node.lhs())
        {
            let name = match access.field() {
                PropertyAccessField::Const(name) => Some(self.spell(name.sym())),
                PropertyAccessField::Expr(key) => self.string(key),
            };
            if self.is_exports(access.target()) {
                self.found.names.extend(name);
            } else if self.is(access.target(), &["module"]) && name.as_deref() == Some("exports") {
                self.replace_exports(node.rhs());
            }
        }
        node.visit_with(self)
    }

    fn visit_call(&mut self, node: &Call) -> ControlFlow<Infallible> {
        if let [target, name, descriptor] = node.args()
            && self.is(node.function(), &["Object.defineProperty"])
            && self.is_exports(target)
        {
            // Which getters Node trusts depends on how they are written.
            self.found.is_unsure |=
                !descriptor.to_interned_string(self.interner).contains("value:");
            self.found.names.extend(self.string(name));
        }
        node.visit_with(self)
    }
}
