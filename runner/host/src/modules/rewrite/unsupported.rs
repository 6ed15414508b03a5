//! Syntax that the engine accepts and gets wrong, and that no small edit corrects.

use boa_engine::ast::{
    Spanned,
    declaration::LexicalDeclaration,
    function::{FormalParameterList, FunctionBody},
    operations::{bound_names, var_declared_names},
    pattern::{ObjectPattern, ObjectPatternElement as Element},
};

/// The name of the feature, and its line.
pub type Found = Option<(&'static str, u32)>;

/// Nothing would be disposed of.
pub fn declaration(node: &LexicalDeclaration) -> Found {
    let (LexicalDeclaration::Using(list) | LexicalDeclaration::AwaitUsing(list)) = node else {
        return None;
    };
    let value = list.as_ref().iter().find_map(|variable| variable.init());
    Some(("`using` declarations", value.map_or(1, |value| value.span().start().line_number())))
}

/// The rest would include the key of the nested pattern.
pub fn pattern(node: &ObjectPattern) -> Found {
    let is_nested =
        node.bindings().iter().any(|element| matches!(element, Element::Pattern { .. }));
    let has_rest = matches!(
        node.bindings().last()?,
        Element::RestProperty { .. } | Element::AssignmentRestPropertyAccess { .. }
    );
    (is_nested && has_rest)
        .then(|| ("a rest property beside a nested pattern", node.span().start().line_number()))
}

/// The variable would start out uninitialised.
pub fn function(parameters: &FormalParameterList, body: &FunctionBody) -> Found {
    let variables = parameters.has_expressions().then(|| var_declared_names(body))?;
    let repeats = bound_names(parameters).iter().any(|name| variables.contains(name));
    repeats.then(|| {
        (
            "a `var` named like a parameter, in a function with default values",
            body.span().start().line_number(),
        )
    })
}
