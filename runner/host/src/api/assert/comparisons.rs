//! The assertions that compare two values.

use boa_engine::{Context, JsResult, JsValue};

use super::failure::{Failure, Message};
use crate::{
    api::{
        errors,
        inspect::{inspect, layout::length},
        util::equality::Strictness,
    },
    engine::js::UNDEFINED,
};

pub fn compare(operator: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    errors::require_arguments(&["actual", "expected"], args, context)?;
    let (actual, expected) = (&args[0], &args[1]);
    let says = |word| operator.to_lowercase().contains(word);
    let strictness = if says("strict") { Strictness::Strict } else { Strictness::Loose };
    let test = if says("deep") { Strictness::deep_equal } else { Strictness::equal };
    if test(strictness, actual, expected, context)? != (says("not") || says("!")) {
        return Ok(UNDEFINED);
    }
    let given = Message::given(&args[2..], context)?.and_then(|message| message.text);
    let shown = one_line(actual, context)?.zip(one_line(expected, context)?);
    let is_generated = given.is_none();
    let text = match (operator, given) {
        ("strictEqual" | "deepStrictEqual", given) => shown.map(|(left, right)| {
            let relation = if says("deep") { "deep-equal" } else { "equal" };
            let first = given.unwrap_or(format!("Expected values to be strictly {relation}:"));
            format!("{first}\n{}\n", difference([actual, expected], &left, &right))
        }),
        (_, Some(given)) => Some(given),
        (_, None) => shown.and_then(|(left, right)| sentence(operator, &left, &right)),
    };
    Err(Failure::new(actual, operator, expected).error(Message { text, is_generated }, context)?)
}

/// Node describes the difference between objects or long texts with a diff, which the host lacks.
fn one_line(value: &JsValue, context: &mut Context) -> JsResult<Option<String>> {
    let shown = (!value.is_object()).then(|| inspect(value, context)).transpose()?;
    Ok(shown.filter(|text| !text.contains('\n') && text.len() < 500))
}

fn sentence(operator: &str, left: &str, right: &str) -> Option<String> {
    let gap = if length(left) > 5 { "\n\n" } else { " " };
    match operator {
        "==" | "!=" => Some(format!("{left} {operator} {right}")),
        "notStrictEqual" => {
            Some(format!("Expected \"actual\" to be strictly unequal to:{gap}{left}"))
        }
        "notDeepStrictEqual" => {
            Some(format!("Expected \"actual\" not to be strictly deep-equal to:{gap}{left}"))
        }
        _ => None,
    }
}

/// Short values stand side by side. Longer ones stand one above the other, with a caret for strings.
fn difference(values: [&JsValue; 2], left: &str, right: &str) -> String {
    let strings = values.iter().filter(|value| value.is_string()).count();
    let total = length(left) + length(right);
    if total - 2 * strings <= 12 && !values.iter().all(|value| value.as_number() == Some(0.0)) {
        return format!("\n{left} !== {right}");
    }
    let common = left.encode_utf16().zip(right.encode_utf16()).take_while(|(a, b)| a == b).count();
    let has_caret = strings == 2 && total <= 80 && (3..length(left)).contains(&common);
    let caret = if has_caret { format!("\n  {:common$}^", "") } else { String::new() };
    format!("+ actual - expected\n\n+ {left}\n- {right}{caret}")
}
