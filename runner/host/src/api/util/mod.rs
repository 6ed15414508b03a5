//! `util`.

pub mod promisify;

use super::surface::{
    Member::{Function, Value},
    Surface,
};

pub static UTIL: Surface = Surface {
    name: "util",
    members: &[
        ("promisify", Value(promisify::promisify_function)),
        ("callbackify", Function(promisify::callbackify, 1)),
    ],
};
