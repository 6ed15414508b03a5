//! Times tickorder against real Node, side by side: `cargo bench --bench speed [-- NODE]`.

use std::{
    collections::BTreeSet,
    env, fs,
    num::NonZero,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use tickorder::{
    model::{self, Profile, STALL_BUDGET_MS},
    subject::script_of,
    suite::{self, Case},
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TICKORDER: &str = env!("CARGO_BIN_EXE_tickorder");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const RERUNS: u32 = 100;

fn main() {
    let given = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let node = given.unwrap_or_else(|| format!("{ROOT}/.runtimes/26/bin/node"));
    assert!(
        Command::new(&node).arg("-v").output().is_ok(),
        "{node} is missing; run runner/scripts/install-runtimes"
    );
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    println!("Node {}, {cores} cores\n", output(&node, &["-v"], None).trim());
    println!("| Work | tickorder | Node | Ratio |\n|---|---|---|---|");
    let rows = move || {
        let suite = suite::builtin().expect("the built-in suite loads");
        let cases =
            Vec::from_iter(suite.cases().iter().filter(|case| case.applies_to(Profile::DEFAULT)));
        let node_times = whole_suite(&node, &cases);
        orders_of_each_case(&cases, &node_times);
        single_scripts(&node, tempfile::tempdir().expect("a scratch folder").path());
    };
    let bench = thread::Builder::new().stack_size(model::STACK_SIZE).spawn(rows);
    bench.expect("a thread starts").join().expect("the benchmark runs");
}

fn output(program: &str, arguments: &[&str], case: Option<&Case>) -> String {
    let mut command = Command::new(program);
    command.args(arguments).envs(case.into_iter().flat_map(|case| case.header().env.clone()));
    let output = command.stderr(Stdio::null()).output().expect("the program starts");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

fn median_of<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let mut times = Vec::from_iter((0..runs).map(|_| timed(&work).0));
    times.sort();
    times[runs / 2]
}

fn row(work: &str, ours: Duration, theirs: Duration) {
    println!("| {work} | {ours:.1?} | {theirs:.1?} | {:.1} |", theirs.div_duration_f64(ours));
}

/// Returns how long Node took for each case.
fn whole_suite(node: &str, cases: &[&Case]) -> Vec<Duration> {
    let run = |case: &&Case| {
        timed(|| output(node, &[&format!("{ROOT}/cases/{}", case.path())], Some(case))).0
    };
    let (theirs, times) = timed(|| cases.par_iter().with_max_len(1).map(run).collect());
    let grade = || {
        let status = Command::new(TICKORDER).arg("grade").stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "the suite must pass");
    };
    row(
        &format!("`grade`, {} cases, against one Node process per case", cases.len()),
        median_of(9, grade),
        theirs,
    );
    times
}

fn orders_of_each_case(cases: &[&Case], node_times: &[Duration]) {
    let mut pairs = Vec::new();
    for (case, &once) in cases.iter().zip(node_times) {
        let walk = || {
            model::orders(&script_of(case), Profile::DEFAULT).expect("the model runs every case")
        };
        let (first, orders) = timed(walk);
        let ours = if orders.cut.is_none() { median_of(3, walk) } else { first };
        pairs.push((ours, once * RERUNS, orders));
    }
    pairs.sort_by(|a, b| a.1.div_duration_f64(a.0).total_cmp(&b.1.div_duration_f64(b.0)));
    let median = |what, pairs: Vec<&(Duration, Duration, _)>| {
        let &(ours, theirs, _) = pairs[pairs.len() / 2];
        row(
            &format!(
                "`model::orders`, median of {} {what}, against 100 times one Node run",
                pairs.len()
            ),
            ours,
            theirs,
        );
    };
    median("cases", pairs.iter().collect());
    median(
        "cases with several orders",
        pairs.iter().filter(|pair| pair.2.outcomes.len() > 1).collect(),
    );
    let (ours, theirs) =
        (pairs.iter().map(|pair| pair.0).sum(), pairs.iter().map(|pair| pair.1).sum());
    row("`model::orders`, all cases together", ours, theirs);
}

fn single_scripts(node: &str, folder: &Path) {
    let write = |name: &str, text: &str| {
        fs::write(folder.join(name), text).expect("a scratch file");
        folder.join(name).display().to_string()
    };
    let ours = |arguments: &[&str]| median_of(15, || output(TICKORDER, arguments, None));

    let race = write(
        "race.cjs",
        "for (const ms of [3, 2, 1]) setTimeout(console.log, ms, ms); setImmediate(console.log, 'i');",
    );
    row(
        "`run`, whole process",
        ours(&["run", &race]),
        median_of(15, || output(node, &[&race], None)),
    );

    let (reruns, seen) =
        timed(|| BTreeSet::from_iter((0..RERUNS).map(|_| output(node, &[&race], None))));
    let script = model::Script::open(&race).expect("the script was just written");
    let listed = model::orders(&script, Profile::DEFAULT).expect("the model runs it").outcomes;
    let listed = listed.iter().filter(|order| order.stall_ms <= STALL_BUDGET_MS).count();
    let work = format!(
        "`orders`, whole process, lists {listed} orders; 100 Node runs showed {}",
        seen.len()
    );
    row(&work, ours(&["orders", &race]), reruns);

    let stats = write(
        "stats.cjs",
        "for (let i = 0; i < 100; i++) require('fs').stat(__filename, () => console.log(i));",
    );
    let empty = write("empty.cjs", "");
    let ten_starts = median_of(3, || (0..10).for_each(|_| drop(output(node, &[&empty], None))));
    let reversed_fours = (0..100).map(|index| format!("{}\n", index ^ 3)).collect::<String>();
    for (what, text, verdict) in [
        ("as Node printed them", output(node, &[&stats], None), "possible"),
        ("each four reversed", reversed_fours.clone(), "possible"),
        ("wrong at the very end", reversed_fours + "0\n", "impossible"),
    ] {
        let arguments = ["check", &stats, "--output", &write("saved.txt", &text)];
        assert!(output(TICKORDER, &arguments, None).starts_with(verdict));
        row(
            &format!("`check` of 100 `fs.stat` lines, {what}, against 10 Node starts"),
            ours(&arguments),
            ten_starts,
        );
    }
}
