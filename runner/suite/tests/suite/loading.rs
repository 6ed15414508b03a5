use std::fs;

use tickorder_loop::Profile;
use tickorder_suite::{Case, Level, LoadError, Rules, Selection, Shard, Suite};

use crate::from_windows;

const RULES: &str = "[firm]\nlevel = 'spec'\nsummary = '''Two\nlines.'''\n\
    [soft]\nlevel = 'observed'\nsummary = ''\nsteerable = false\n";

fn open(files: &[(&str, &str)]) -> Result<Suite, LoadError> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Suite::open(folder.path(), Rules::parse(RULES.as_bytes()).unwrap())
}

#[test]
fn rules_read_the_same_from_windows() {
    let rules = Rules::parse(from_windows(RULES).as_bytes()).unwrap();
    assert_eq!(rules, Rules::parse(RULES.as_bytes()).unwrap());
    assert!(rules.get("firm").unwrap().steerable && !rules.get("soft").unwrap().steerable);
}

#[test]
fn own_rules_override_inherited_ones() {
    let own = ("cases/rules.toml", "[firm]\nlevel = 'documented'\nsummary = ''");
    let suite = open(&[own, ("cases/a.cjs", "// rules: firm")]).unwrap();
    assert_eq!(suite.rules().level_of(&suite.cases()[0]), Level::Documented);
}

#[test]
fn faults_name_their_file() {
    for (file, fault) in [
        (("cases/t/b.js", ""), "b.js: rename it"),
        (("cases/t/a.mjs", ""), "a.mjs: another case has the same name"),
        (("cases/t/b.cjs", "// rules: absent"), "b.cjs: there is no rule `absent`"),
        (("cases/t/b.cjs", "// since: x"), "b.cjs, line 1:"),
        (("cases/rules.toml", "[a]\nlevel = 'law'"), "rules.toml, line 2:"),
    ] {
        let error = open(&[("cases/t/a.cjs", ""), file]).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
    assert!(matches!(open(&[("t/a.cjs", "")]), Err(LoadError::NotASuite(_))));
}

#[test]
fn an_unusable_snapshot_names_the_command_that_mends_it() {
    let hash = Case::parse("a.cjs", b"").unwrap().hash();
    let of_24 = format!("---\n---\nformat 1\ncase {hash}\nexit 0\nnode 24.0.0, libuv 1, any");
    for (source, snapshot, problem) in [
        ("", ("expected/other.snap", &*of_24), "not been captured from Node 26"),
        ("", ("expected/a.snap", &of_24), "not been captured from Node 26"),
        ("f();", ("expected/a.snap", &of_24), "edited after its capture"),
        ("", ("expected/a.snap", "junk"), "cannot be read"),
    ] {
        let suite = open(&[("cases/a.cjs", source), snapshot]).unwrap();
        let error = suite.captured(&suite.cases()[0], Profile::named("26").unwrap()).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
        assert!(error.remedy.starts_with("tickorder capture a --suite "), "{error}");
    }
}

#[test]
fn only_snapshots_without_a_case_are_orphans() {
    let paths = [
        "cases/a.cjs",
        "cases/.b.cjs",
        "expected/a.snap",
        "expected/b.snap",
        "expected/c.snap.new",
    ];
    assert_eq!(
        open(&paths.map(|path| (path, ""))).unwrap().orphan_snapshots(),
        ["expected/b.snap"]
    );
}

#[test]
fn selections_narrow_the_suite() {
    let suite = open(&[
        ("cases/t/a.cjs", "// rules: firm"),
        ("cases/t/ab.cjs", "// rules: firm, soft"),
        ("cases/u/ab.mjs", "// until: 24"),
    ])
    .unwrap();
    let names = |selection: Selection| -> Vec<_> {
        selection.apply(&suite).cases.into_iter().map(Case::name).collect()
    };
    let filter = |text: &str| names(Selection { filters: vec![text.into()], ..Default::default() });
    let shard = |text: &str| names(Selection { shard: text.parse().ok(), ..Default::default() });

    assert_eq!(filter("t/a"), ["t/a"]);
    assert_eq!(filter("ab"), ["t/ab", "u/ab"]);
    assert_eq!(filter("./cases/u/ab.mjs"), ["u/ab"]);
    assert_eq!(names(Selection { level: Some(Level::Documented), ..Default::default() }), ["t/a"]);
    assert_eq!([shard("1/2"), shard("2/2")].concat(), ["t/a", "u/ab", "t/ab"]);
    assert!(["0/2", "3/2", "1/0", "1"].iter().all(|text| text.parse::<Shard>().is_err()));
    let on_26 = Selection { profile: Profile::named("26"), ..Default::default() }.apply(&suite);
    assert_eq!((on_26.cases.len(), on_26.skipped), (2, 1));
}
