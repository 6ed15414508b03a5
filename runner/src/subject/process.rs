//! Running one process to its end, and leaving nothing of it behind.

use std::{
    fs::File,
    io::{self, ErrorKind, PipeReader, Read},
    os::{
        fd::{AsFd, OwnedFd},
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio, retry_on_intr},
    process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid},
};
use signal_hook::low_level::signal_name;

use super::{Attempt, Ending, RuntimeError, signals::interruption};

const STDOUT_LIMIT_MIB: usize = 4;
const STDOUT_LIMIT: usize = STDOUT_LIMIT_MIB << 20;
/// Standard error is only ever shown, so what is past this is dropped.
const STDERR_LIMIT: usize = 64 << 10;
/// As much as a pipe can be made to hold, so that one read empties it.
const LONGEST_READ: u64 = 1 << 20;

enum Stop {
    Exited,
    Timeout,
    Flood,
    Interrupted,
}

pub(super) fn run(mut command: Command, timeout: Duration) -> Result<Attempt, RuntimeError> {
    command.process_group(0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let program = command.get_program().display().to_string();
    let failed = |error| RuntimeError::System(format!("run `{program}`"), error);

    let mut child = command.spawn().map_err(failed)?;
    let mut stdout = Output::new(child.stdout.take(), STDOUT_LIMIT + 1);
    let mut stderr = Output::new(child.stderr.take(), STDERR_LIMIT);
    let stop = watch(&child, [&mut stdout, &mut stderr], timeout);
    let status = kill_and_reap(child).map_err(failed)?;
    // A descendant that left the group may hold the pipes for ever, so do not wait for their end.
    stdout.read_ready().and_then(|()| stderr.read_ready()).map_err(failed)?;

    let ending = match (stop.map_err(failed)?, status.code()) {
        (Stop::Interrupted, _) => return Err(RuntimeError::Interrupted),
        (Stop::Timeout, _) => Ending::Timeout(timeout),
        _ if stdout.is_full() => Ending::Crash(format!("printed more than {STDOUT_LIMIT_MIB} MiB")),
        (_, None) => Ending::Crash(format!("was killed by {}", fatal_signal(status))),
        _ if str::from_utf8(&stdout.bytes).is_err() => {
            Ending::Crash("printed bytes that are not UTF-8".into())
        }
        (_, Some(code)) => Ending::Exited(code),
    };
    Ok(Attempt { stdout: stdout.text(), stderr: stderr.text(), ..ending.into() })
}

/// Collects output until there is a reason to stop.
fn watch(child: &Child, outputs: [&mut Output; 2], timeout: Duration) -> io::Result<Stop> {
    let started = Instant::now();
    let exit = readable_on_exit(child)?;
    let [stdout, stderr] = outputs;
    for pipe in [&stdout.pipe, &stderr.pipe].into_iter().flatten() {
        ioctl_fionbio(pipe, true)?;
    }
    loop {
        let left = timeout.saturating_sub(started.elapsed());
        let stops = [Some(&exit), interruption()].into_iter().flatten().map(AsFd::as_fd);
        let pipes = [&stdout.pipe, &stderr.pipe].into_iter().flatten().map(AsFd::as_fd);
        let mut watched: Vec<_> =
            stops.chain(pipes).map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(left).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_ready = |index: usize| !watched[index].revents().is_empty();
        if interruption().is_some() && is_ready(1) {
            return Ok(Stop::Interrupted);
        } else if is_ready(0) {
            return Ok(Stop::Exited);
        } else if left.is_zero() {
            return Ok(Stop::Timeout);
        }
        stdout.read_ready()?;
        stderr.read_ready()?;
        if stdout.is_full() {
            return Ok(Stop::Flood);
        }
    }
}

/// The child is left unreaped, so that no other process can have its id when its group is killed.
fn readable_on_exit(child: &Child) -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    let pid = Pid::from_child(child);
    thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(writer);
    })?;
    Ok(reader)
}

fn kill_and_reap(mut child: Child) -> io::Result<ExitStatus> {
    let pid = Pid::from_child(&child);
    // These fail only when there is nothing left to kill. The child may have left its own group.
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
    child.wait()
}

fn fatal_signal(status: ExitStatus) -> String {
    status.signal().and_then(signal_name).map_or_else(|| status.to_string(), String::from)
}

/// The start of what a pipe delivers.
struct Output {
    /// `None` once it has ended.
    pipe: Option<File>,
    bytes: Vec<u8>,
    limit: usize,
}

impl Output {
    fn new(pipe: Option<impl Into<OwnedFd>>, limit: usize) -> Self {
        Self { pipe: pipe.map(|pipe| pipe.into().into()), bytes: Vec::new(), limit }
    }

    fn read_ready(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        match pipe.take(LONGEST_READ).read_to_end(&mut self.bytes) {
            Ok(0) => self.pipe = None,
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        self.bytes.truncate(self.limit);
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.bytes.len() == self.limit
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
