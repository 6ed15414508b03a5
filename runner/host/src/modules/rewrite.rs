//! Changes to a source text that put the host in charge of `import()` and of busy waits.
//! No line moves.

use std::{convert::Infallible, ops::ControlFlow};

use boa_engine::{
    Source,
    ast::{
        Expression, Module, Position, Script, Spanned,
        declaration::{ImportName, LexicalDeclaration},
        expression::{
            Call, ImportCall, New,
            access::{PropertyAccess, PropertyAccessField},
            operator::binary::BinaryOp,
        },
        operations::{ContainsSymbol, contains},
        scope::Scope,
        statement::iteration::{DoWhileLoop, ForLoop, WhileLoop},
        visitor::{VisitWith, Visitor},
    },
    interner::Interner,
    parser::{Error, Parser, lexer},
};

use super::source::Kind;

pub const IMPORT: &str = "__tickorderImport";
pub const BEGIN_CONDITION: &str = "__tickorderBeginCondition";
pub const END_CONDITION: &str = "__tickorderEndCondition";

/// A text with none of these needs no change, and is spared a second parse.
const TELLTALES: [&str; 6] = ["import", "using", "Date", "performance", "hrtime", "uptime"];

#[derive(Debug, Default)]
pub struct Rewritten {
    pub text: String,
    /// Syntax that the engine accepts and gets wrong, with its line.
    pub unsupported: Option<(&'static str, u32)>,
    /// It is an ES module with a top-level `await`.
    pub awaits: bool,
    /// The specifier and the name of each named import.
    pub named_imports: Vec<(String, String)>,
}

enum Tree {
    Script(Script),
    Module(Module),
}

fn parse(text: &str, kind: Kind, interner: &mut Interner) -> Result<Tree, Error> {
    let (mut parser, scope) = (Parser::new(Source::from_bytes(text)), Scope::new_global());
    match kind {
        Kind::Module => parser.parse_module(&scope, interner).map(Tree::Module),
        _ => parser.parse_script(&scope, interner).map(Tree::Script),
    }
}

/// The parser's complaint and its line.
pub fn syntax_error(text: &str, kind: Kind) -> Option<(String, u32)> {
    let error = parse(text, kind, &mut Interner::new()).err()?;
    let line = match &error {
        Error::Expected { span, .. } | Error::Unexpected { span, .. } => span.start().line_number(),
        Error::General { position, .. } | Error::Lex { err: lexer::Error::Syntax(_, position) } => {
            position.line_number()
        }
        _ => u32::MAX,
    };
    let message = error.to_string();
    Some((message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned(), line))
}

pub fn rewrite(text: String, kind: Kind) -> Rewritten {
    let (mut finder, mut named_imports, interner) =
        (Finder::default(), Vec::new(), &mut Interner::new());
    let may_await = kind == Kind::Module && text.contains("await");
    let tree = (may_await || TELLTALES.iter().any(|word| text.contains(word)))
        .then(|| parse(&text, kind, interner));
    let awaits = matches!(&tree, Some(Ok(Tree::Module(module))) if contains(module, ContainsSymbol::AwaitExpression));
    let ControlFlow::Continue(()) = match tree {
        Some(Ok(Tree::Script(script))) => finder.visit_script(&script),
        Some(Ok(Tree::Module(module))) => {
            for entry in module.items().import_entries() {
                if let ImportName::Name(name) = entry.import_name() {
                    let spell = |symbol| interner.resolve_expect(symbol).to_string();
                    named_imports.push((spell(entry.module_request()), spell(name)));
                }
            }
            finder.visit_module(&module)
        }
        Some(Err(_)) | None => ControlFlow::Continue(()),
    };
    Rewritten {
        text: apply(text, finder.edits),
        unsupported: finder.unsupported,
        awaits,
        named_imports,
    }
}

struct Edit {
    at: Position,
    /// How many characters it replaces.
    length: usize,
    text: String,
}

fn apply(text: String, mut edits: Vec<Edit>) -> String {
    if edits.is_empty() {
        return text;
    }
    edits.sort_by_key(|edit| edit.at);
    let (mut edits, mut result) = (edits.into_iter().peekable(), String::new());
    let (mut line, mut column, mut skip) = (1, 1, 0);
    for character in text.chars().chain(['\n']) {
        while let Some(edit) = edits.next_if(|edit| edit.at <= Position::new(line, column)) {
            result += &edit.text;
            skip += edit.length;
        }
        match skip.checked_sub(1) {
            Some(rest) => skip = rest,
            None => result.push(character),
        }
        let ends_line = matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}');
        (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
    }
    result
}

#[derive(Default)]
struct Finder {
    edits: Vec<Edit>,
    unsupported: Option<(&'static str, u32)>,
}

impl Finder {
    /// A loop whose condition compares the result of a call may be waiting for a clock.
    fn watch_condition(&mut self, condition: &Expression) {
        let Expression::Binary(comparison) = condition.flatten() else { return };
        if matches!(comparison.op(), BinaryOp::Relational(_))
            && condition.visit_with(&mut HasCall).is_break()
            && let Some((start, end)) = start_of(condition).zip(end_of(condition))
        {
            let opening = format!("{END_CONDITION}({BEGIN_CONDITION}(), ");
            self.edits.push(Edit { at: start, length: 0, text: opening });
            self.edits.push(Edit { at: end, length: 0, text: ")".into() });
        }
    }
}

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = Infallible;

    fn visit_import_call(&mut self, node: &'ast ImportCall) -> ControlFlow<Infallible> {
        self.edits.push(Edit {
            at: node.span().start(),
            length: "import".len(),
            text: IMPORT.into(),
        });
        node.visit_with(self)
    }

    fn visit_while_loop(&mut self, node: &'ast WhileLoop) -> ControlFlow<Infallible> {
        self.watch_condition(node.condition());
        node.visit_with(self)
    }

    fn visit_do_while_loop(&mut self, node: &'ast DoWhileLoop) -> ControlFlow<Infallible> {
        self.watch_condition(node.cond());
        node.visit_with(self)
    }

    fn visit_for_loop(&mut self, node: &'ast ForLoop) -> ControlFlow<Infallible> {
        node.condition().inspect(|condition| self.watch_condition(condition));
        node.visit_with(self)
    }

    fn visit_lexical_declaration(
        &mut self,
        node: &'ast LexicalDeclaration,
    ) -> ControlFlow<Infallible> {
        if let LexicalDeclaration::Using(list) | LexicalDeclaration::AwaitUsing(list) = node {
            let line = list.as_ref().iter().find_map(|variable| variable.init());
            let line = line.map_or(1, |value| value.span().start().line_number());
            self.unsupported.get_or_insert(("`using` declarations", line));
        }
        node.visit_with(self)
    }
}

/// The parser's spans leave out parts of some expressions, such as the callee of a call.
fn start_of(expression: &Expression) -> Option<Position> {
    match expression {
        Expression::Binary(binary) => start_of(binary.lhs()),
        Expression::Call(call) => start_of(call.function()),
        Expression::PropertyAccess(PropertyAccess::Simple(access)) => start_of(access.target()),
        Expression::Unary(_) | Expression::This(_) => Some(expression.span().start()),
        _ => is_whole(expression).then(|| expression.span().start()),
    }
}

fn end_of(expression: &Expression) -> Option<Position> {
    match expression {
        Expression::Binary(binary) => end_of(binary.rhs()),
        Expression::Unary(unary) => end_of(unary.target()),
        Expression::Call(call) => Some(call.span().end()),
        Expression::PropertyAccess(PropertyAccess::Simple(access)) => {
            matches!(access.field(), PropertyAccessField::Const(_)).then(|| access.span().end())
        }
        _ => is_whole(expression).then(|| expression.span().end()),
    }
}

fn is_whole(expression: &Expression) -> bool {
    use Expression::{Identifier, Literal, New, Parenthesized};
    matches!(expression, Identifier(_) | Literal(_) | New(_) | Parenthesized(_))
}

struct HasCall;

impl Visitor<'_> for HasCall {
    type BreakTy = ();

    fn visit_call(&mut self, _: &Call) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn visit_new(&mut self, _: &New) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
