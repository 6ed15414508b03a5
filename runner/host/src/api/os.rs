//! `os`.

use super::surface::{
    Member::{Function, Value},
    Surface,
};
use crate::engine::js;

pub static OS: Surface = Surface {
    name: "os",
    members: &[
        ("tmpdir", Function(|_, _, _| Ok(js::string(&std::env::temp_dir().to_string_lossy())), 0)),
        ("EOL", Value(|_| Ok(js::string("\n")))),
    ],
};
