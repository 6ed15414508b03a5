use proptest::{collection::vec, option, prelude::*};
use tickorder_oracle::Outcome;
use tickorder_suite::{Build, Expectation, Sighting};

use crate::{from_windows, seeded};

type Entry = (String, i32, u32, Option<String>);

const EXAMPLE: &str = r#"---
source: cases/a.cjs
---
format 1
case 0123

exit 1
node 26.0.0, libuv 1.52.1, linux-x64

exit 0
| a\u{20}
|
| \u{1b}\\
\ no newline at the end
node 24.0.0, libuv 1.52.1, linux-x64, schedule "t0 p1:1,0"
node 26.0.0, libuv 1.52.1, linux-x64
"#;

fn expectation(entries: impl IntoIterator<Item = Entry>) -> Expectation {
    let mut expectation = Expectation::new("0123".into());
    for (stdout, exit, release, schedule) in entries {
        let node = format!("{release}.0.0");
        let build = Build { node, libuv: "1.52.1".into(), platform: "linux-x64".into() };
        expectation.record(Outcome { stdout, exit }, Sighting { build, schedule });
    }
    expectation
}

fn file(expectation: &Expectation) -> String {
    format!("---\nsource: cases/a.cjs\n---\n{expectation}")
}

#[test]
fn each_outcome_is_listed_once_with_the_first_sighting_of_each_release() {
    let odd = || "a \n\n\x1b\\".to_owned();
    let expectation = expectation([
        (odd(), 0, 26, None),
        (odd(), 0, 24, Some("t0 p1:1,0".into())),
        (String::new(), 1, 26, None),
        (odd(), 0, 24, None),
    ]);
    assert_eq!(file(&expectation), EXAMPLE);
}

#[test]
fn faults_name_their_line() {
    for (from, to, fault) in [
        ("format 1", "format 2", "line 4: format 2 needs another version of tickorder"),
        ("exit 1", "<<<<<<< HEAD", "line 7: expected `exit`"),
        ("exit 1", "exit one", "line 7: malformed exit code"),
        ("exit 1\nnode", "exit 1\ndeno", "line 8: expected `node`"),
        ("u{1b}", "x1b", "line 13: malformed escape"),
        ("24.0.0", "latest", "line 15: malformed release"),
    ] {
        let error = Expectation::parse(EXAMPLE.replace(from, to).as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), fault);
    }
}

fn entries() -> impl Strategy<Value = Vec<Entry>> {
    let stdout = r"(\n|\r|\t| |\\|\||---|exit 0|u\{41\}|\x00|\u{feff}|\u{a0}|\u{2028}|\PC){0,12}";
    vec((stdout, -1..256, 22..27_u32, option::of("[tlp0-9:, ]{0,9}")), 0..6)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_is_lost_even_to_trimming_or_windows(entries in entries()) {
        let expectation = expectation(entries);
        let text = file(&expectation);
        prop_assert!(text.split('\n').all(|line| line == line.trim_end() && !line.contains(char::is_control)));
        for variant in [&text, text.trim_end(), &from_windows(&text)] {
            prop_assert_eq!(&Expectation::parse(variant.as_bytes()).unwrap(), &expectation);
        }
    }

    #[test]
    fn the_order_of_discovery_leaves_no_trace(entries in entries()) {
        let plain = entries.into_iter().map(|(stdout, exit, release, _)| (stdout, exit, release, None));
        prop_assert_eq!(file(&expectation(plain.clone())), file(&expectation(plain.rev())));
    }

    #[test]
    fn damage_is_a_fault_or_reads_back_the_same(at in 0..EXAMPLE.len(), byte: u8) {
        let mut bytes = Vec::from(EXAMPLE);
        bytes[at] = byte;
        match Expectation::parse(&bytes) {
            Ok(read) => prop_assert_eq!(Expectation::parse(file(&read).as_bytes()), Ok(read)),
            Err(error) => prop_assert!(error.line <= EXAMPLE.lines().count() + 1),
        }
    }
}
