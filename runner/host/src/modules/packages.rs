//! Packages: `node_modules`, and the `main`, `exports`, `imports` and `type` of a package.json.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsNativeError, JsResult, JsValue};
use path_clean::PathClean;
use tickorder_world::Metadata;

use super::{
    resolve::stat,
    source::{Kind, SourceFile},
};
use crate::{
    api::errors,
    engine::{host, js, refuse},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loader {
    Import,
    Require,
}

/// Parsed by the engine, whose objects keep the order of their keys. `undefined` if there is none.
fn manifest(folder: &Path, context: &mut Context) -> JsResult<JsValue> {
    let path = folder.join("package.json");
    let Ok(bytes) = host(context).files.borrow().read(&path) else { return Ok(js::UNDEFINED) };
    let (json, file) = (context.intrinsics().objects().json(), SourceFile::new(path, bytes));
    js::invoke(&json.into(), "parse", &[js::string(&file.text())], context)
        .map_err(|_| refuse(format!("the invalid {}", file.path.display()), context))
}

fn text_field(manifest: &JsValue, name: &str, context: &mut Context) -> JsResult<Option<String>> {
    Ok(js::get(manifest, name, context)?.as_string().map(|text| text.to_std_string_lossy()))
}

/// The folder of the package that `file` is part of, and its manifest.
fn scope<'a>(file: &'a Path, context: &mut Context) -> JsResult<(&'a Path, JsValue)> {
    let mut folders =
        file.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    match folders.find(|folder| stat(&folder.join("package.json"), context).is_some()) {
        Some(folder) => Ok((folder, manifest(folder, context)?)),
        None => Ok((file, js::UNDEFINED)),
    }
}

pub fn declared_kind(file: &Path, context: &mut Context) -> JsResult<Option<Kind>> {
    Ok(match text_field(&scope(file, context)?.1, "type", context)?.as_deref() {
        Some("module") => Some(Kind::Module),
        Some("commonjs") => Some(Kind::CommonJs),
        _ => None,
    })
}

fn file(path: PathBuf, context: &Context) -> Option<PathBuf> {
    let path = path.clean();
    matches!(stat(&path, context)?, Metadata::File { .. })
        .then(|| path.canonicalize().unwrap_or(path))
}

pub fn with_extension(path: &Path, context: &Context) -> Option<PathBuf> {
    ["", ".js", ".json", ".node"]
        .iter()
        .find_map(|ending| file(format!("{}{ending}", path.display()).into(), context))
}

/// The file that stands for a folder.
pub fn main_of(folder: &Path, context: &mut Context) -> JsResult<Option<PathBuf>> {
    let main = text_field(&manifest(folder, context)?, "main", context)?
        .map(|main| folder.join(main).clean());
    let index = |folder: &Path| {
        ["index.js", "index.json", "index.node"]
            .iter()
            .find_map(|name| file(folder.join(name), context))
    };
    Ok(main
        .and_then(|main| with_extension(&main, context).or_else(|| index(&main)))
        .or_else(|| index(folder)))
}

/// The file for a specifier such as `name`, `@scope/name/part` or `#alias`.
pub fn find(
    specifier: &str,
    referrer: &Path,
    loader: Loader,
    context: &mut Context,
) -> JsResult<Option<PathBuf>> {
    let (own_folder, own) = scope(referrer, context)?;
    if specifier.starts_with('#') {
        let target = look_up(&js::get(&own, "imports", context)?, specifier, loader, context)?;
        return target_file(own_folder, target, specifier, context).map(Some);
    }
    let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    let (name, part) = specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at));
    let mut folders = Vec::from_iter(
        referrer.ancestors().skip(1).map(|above| above.join("node_modules").join(name)),
    );
    if text_field(&own, "name", context)?.as_deref() == Some(name)
        && !js::get(&own, "exports", context)?.is_null_or_undefined()
    {
        folders.insert(0, own_folder.to_owned());
    }
    for folder in folders {
        let exports = js::get(&manifest(&folder, context)?, "exports", context)?;
        if !exports.is_null_or_undefined() {
            return exported(&folder, exports, &format!(".{part}"), loader, context).map(Some);
        }
        let path = folder.join(format!(".{part}")).clean();
        let found = match loader {
            Loader::Import if part.is_empty() => main_of(&path, context)?,
            Loader::Import if stat(&folder, context).is_none() => None,
            Loader::Import => {
                Some(target_file(&folder, Some(format!(".{part}")), specifier, context)?)
            }
            Loader::Require => with_extension(&path, context).or(main_of(&path, context)?),
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

fn exported(
    folder: &Path,
    mut exports: JsValue,
    part: &str,
    loader: Loader,
    context: &mut Context,
) -> JsResult<PathBuf> {
    if !entries(&exports, context)?.iter().any(|(key, _)| key.starts_with('.')) {
        exports = js::object(&[(".", exports)], context).into();
    }
    let target = look_up(&exports, part, loader, context)?;
    if target.is_none() && part != "." && loader == Loader::Require {
        let manifest = folder.join("package.json");
        let message = format!(
            "Package subpath '{part}' is not defined by \"exports\" in {}",
            manifest.display()
        );
        return Err(errors::throw(
            JsNativeError::error(),
            "ERR_PACKAGE_PATH_NOT_EXPORTED",
            &message,
            context,
        ));
    }
    target_file(folder, target, part, context)
}

/// Node has several errors for a target that leads to no file, and the host has none of them.
fn target_file(
    folder: &Path,
    target: Option<String>,
    wanted: &str,
    context: &Context,
) -> JsResult<PathBuf> {
    let target = target.filter(|target| target.starts_with("./") && !target.contains("/../"));
    target.and_then(|target| file(folder.join(target), context)).ok_or_else(|| {
        refuse(
            format!("`{wanted}`, which is no file of the package in {}", folder.display()),
            context,
        )
    })
}

pub fn entries(value: &JsValue, context: &mut Context) -> JsResult<Vec<(String, JsValue)>> {
    let Some(object) = value.as_object() else { return Ok(Vec::new()) };
    let keys = object.own_property_keys(context)?.into_iter();
    keys.map(|key| Ok((key.to_string(), object.get(key, context)?))).collect()
}

/// The target for `wanted`: that of its own key, or else that of the most specific pattern.
fn look_up(
    map: &JsValue,
    wanted: &str,
    loader: Loader,
    context: &mut Context,
) -> JsResult<Option<String>> {
    let matches =
        entries(map, context)?.into_iter().filter_map(|(key, target)| match key.split_once('*') {
            None => (key == wanted).then_some(((usize::MAX, 0), "*", target)),
            Some((before, after)) => {
                let middle = wanted
                    .strip_prefix(before)?
                    .strip_suffix(after)
                    .filter(|middle| !middle.is_empty())?;
                Some(((before.len(), after.len()), middle, target))
            }
        });
    let Some((_, middle, target)) = matches.max_by_key(|(rank, ..)| *rank) else { return Ok(None) };
    let chosen = choose(&target, loader, context)?.as_string();
    Ok(chosen.map(|target| target.to_std_string_lossy().replace('*', middle)))
}

/// The first target whose conditions hold, which may be `null`; or else `undefined`.
fn choose(target: &JsValue, loader: Loader, context: &mut Context) -> JsResult<JsValue> {
    let Some(object) = target.as_object() else { return Ok(target.clone()) };
    let own = if loader == Loader::Import { "import" } else { "require" };
    for (condition, inner) in entries(target, context)? {
        let holds = match object.is_array() {
            true => condition != "length",
            false => ["node", "node-addons", "module-sync", "default", own].contains(&&*condition),
        };
        let chosen = if holds { choose(&inner, loader, context)? } else { js::UNDEFINED };
        if !chosen.is_undefined() {
            return Ok(chosen);
        }
    }
    Ok(js::UNDEFINED)
}
