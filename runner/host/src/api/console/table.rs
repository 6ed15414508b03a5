//! `console.table`, for arrays and plain objects.

use boa_engine::{Context, JsObject, JsResult, JsValue, property::PropertyKey};
use indexmap::IndexMap;

use super::call;
use crate::{
    api::{
        inspect::{Options, inspect_with, layout},
        kind::{self, Kind},
    },
    engine::{js, refuse},
};

pub fn table(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [data, wanted] = js::arguments(args);
    if !wanted.is_undefined() {
        return Err(refuse("choosing the columns of console.table", context));
    }
    let Some(rows) = data.as_object() else { return call("log", &[data], context) };
    let columns = columns(&rows, context)?;
    if !columns.iter().flatten().all(|cell| layout::has_known_width(cell)) {
        return Err(refuse("aligning text with combining characters", context));
    }
    call("log", &[js::string(&draw(&columns))], context)
}

fn names(object: &JsObject, context: &mut Context) -> JsResult<Vec<PropertyKey>> {
    if !matches!(Kind::of(object, context), Kind::Plain | Kind::Array) {
        return Err(refuse("console.table of anything but arrays and plain objects", context));
    }
    let mut keys = kind::enumerable_keys(object, context)?;
    keys.retain(|key| !matches!(key, PropertyKey::Symbol(_)));
    Ok(keys)
}

/// Each column starts with its title.
fn columns(rows: &JsObject, context: &mut Context) -> JsResult<Vec<Vec<String>>> {
    let row_names = names(rows, context)?;
    // Rows that are not objects go under `None`.
    let mut cells = IndexMap::<Option<PropertyKey>, Vec<String>>::new();
    for (index, row_name) in row_names.iter().enumerate() {
        let mut put = |title, text| {
            cells.entry(title).or_insert_with(|| vec![String::new(); row_names.len()])[index] = text
        };
        let value = rows.get(row_name.clone(), context)?;
        let Some(row) = value.as_object() else {
            put(None, cell(&value, context)?);
            continue;
        };
        for name in names(&row, context)? {
            put(Some(name.clone()), cell(&row.get(name, context)?, context)?);
        }
    }
    cells.sort_by_key(|title, _| match title {
        Some(PropertyKey::Index(index)) => (0, index.get()),
        Some(_) => (1, 0),
        None => (2, 0),
    });
    let first = ("(index)".to_owned(), row_names.iter().map(ToString::to_string).collect());
    let rest = cells
        .into_iter()
        .map(|(title, cells)| (title.map_or("Values".into(), |it| it.to_string()), cells));
    Ok(std::iter::once(first)
        .chain(rest)
        .map(|(title, cells)| [vec![title], cells].concat())
        .collect())
}

fn cell(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let object = value.as_object().filter(|it| !it.is_array() && !it.is_callable());
    let is_wide =
        object.map(|it| names(&it, context)).transpose()?.is_some_and(|names| names.len() > 2);
    let mut options = Options::default().with_depth(if is_wide { -1.0 } else { 0.0 });
    (options.max_array_length, options.break_length) = (3, usize::MAX);
    inspect_with(value, options, context)
}

fn draw(columns: &[Vec<String>]) -> String {
    let widest =
        |column: &Vec<String>| column.iter().map(|cell| layout::width(cell)).max().unwrap_or(0);
    let widths = Vec::from_iter(columns.iter().map(widest));
    let rule = |left, middle, right| {
        format!(
            "{left}{}{right}",
            Vec::from_iter(widths.iter().map(|width| "─".repeat(width + 2))).join(middle)
        )
    };
    let row = |index: usize| {
        let padded = |(column, width): (&Vec<String>, &usize)| {
            column[index].clone() + &" ".repeat(width - layout::width(&column[index]))
        };
        format!("│ {} │", Vec::from_iter(columns.iter().zip(&widths).map(padded)).join(" │ "))
    };
    let mut lines = vec![rule("┌", "┬", "┐"), row(0), rule("├", "┼", "┤")];
    lines.extend((1..columns[0].len()).map(row));
    lines.push(rule("└", "┴", "┘"));
    lines.join("\n")
}
