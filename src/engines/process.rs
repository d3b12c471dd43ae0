//! A child process that is spoken to in lines, and is not trusted to answer, to stop answering or to end.

use std::{
    env,
    io::{self, BufRead, BufReader, PipeReader, Read, Write},
    process::{Child, Command},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::config::Program;

/// All that it gets of our environment, which may hold the mail password.
const INHERITED: [&str; 2] = ["PATH", "HOME"];
/// A longer line is taken as several.
const LONGEST_LINE: u64 = 16 << 10;
/// For one request, on both of its outputs together.
const MOST_BYTES: usize = 8 << 20;
const MOST_LINES: usize = 50_000;
/// With so many lines unread, the engine has to wait.
const BACKLOG: usize = 64;
/// How long the error output of an engine that has gone may take to reach us.
const LAST_WORDS: Duration = Duration::from_millis(200);
const EXCERPT: usize = 120;

enum Output {
    Line(String),
    /// A line of its error output.
    Remark(String),
    End,
}

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Output>,
    last_remark: Option<String>,
    allowance: Allowance,
}

/// What is left for the present request.
struct Allowance {
    time: Duration,
    since: Instant,
    bytes: usize,
    lines: usize,
}

impl Allowance {
    fn of(time: Duration) -> Self {
        Self { time, since: Instant::now(), bytes: MOST_BYTES, lines: MOST_LINES }
    }

    fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.since.elapsed())
    }

    fn spend_on(&mut self, line: &str) -> Result<()> {
        (self.bytes, self.lines) = (self.bytes.saturating_sub(line.len()), self.lines.saturating_sub(1));
        ensure!(self.bytes > 0 && self.lines > 0, "it wrote far too much without answering");
        Ok(())
    }
}

impl Process {
    pub fn start(program: &Program) -> Result<Self> {
        let ((stdin, mut to_child), (lines, stdout), (remarks, stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).current_dir(&program.dir).stdin(stdin).stdout(stdout).stderr(stderr);
        command.env_clear().envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        #[cfg(unix)]
        unix::confine(&mut command);

        let (heard, output) = mpsc::sync_channel(BACKLOG);
        listen(remarks, Output::Remark, None, heard.clone())?;
        listen(lines, Output::Line, Some(Output::End), heard)?;
        // A write blocks if the engine does not read, so it has a thread too. That thread is the child's parent, since
        // it lasts as long as the child should.
        let ((input, to_write), (started, child)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            started.send(command.spawn()).ok();
            // It holds the child's ends of the pipes.
            drop(command);
            to_write.iter().for_each(|line| _ = to_child.write_all(line.as_bytes()));
        })?;
        let child = child.recv()?.with_context(|| format!("{} does not start", program.path.display()))?;
        Ok(Self { child, input, output, last_remark: None, allowance: Allowance::of(Duration::ZERO) })
    }

    /// Begins a request, all of whose answers must come within this time.
    pub fn allow(&mut self, time: Duration) {
        self.allowance = Allowance::of(time);
    }

    /// An engine that has gone shows in [`Self::hear`].
    pub fn tell(&self, line: &str) {
        self.input.send(format!("{line}\n")).ok();
    }

    /// The next line on its standard output.
    pub fn hear(&mut self) -> Result<String> {
        loop {
            let left = self.allowance.time_left();
            match if left.is_zero() { Err(RecvTimeoutError::Timeout) } else { self.output.recv_timeout(left) } {
                Ok(Output::Line(line)) => return self.allowance.spend_on(&line).map(|()| line),
                Ok(Output::Remark(line)) => self.note(line)?,
                Ok(Output::End) | Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) => bail!("it did not answer within {:.1?}", self.allowance.time),
            }
        }
    }

    /// Drops what it wrote while nobody was asking, and says whether it is still there. The child is not waited for,
    /// since that would free its number before its group is killed.
    pub fn is_running(&mut self) -> bool {
        !self.output.try_iter().take(MOST_LINES).any(|output| matches!(output, Output::End))
    }

    fn note(&mut self, remark: String) -> Result<()> {
        self.allowance.spend_on(&remark)?;
        if !remark.is_empty() {
            self.last_remark = Some(remark);
        }
        Ok(())
    }

    fn ending(&mut self) -> anyhow::Error {
        self.allow(LAST_WORDS);
        while let Ok(Output::Remark(line)) = self.output.recv_timeout(self.allowance.time_left())
            && self.note(line).is_ok()
        {}
        match &self.last_remark {
            Some(remark) => anyhow!("it stopped running, after saying {}", quoted(remark)),
            None => anyhow!("it stopped running"),
        }
    }
}

impl Drop for Process {
    /// Some engines spin for ever at the end of their input.
    fn drop(&mut self) {
        #[cfg(unix)]
        unix::kill_group(&self.child);
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// An engine's words, made short and safe for a log or a terminal.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(EXCERPT).collect::<String>())
}

fn listen(pipe: PipeReader, wrap: fn(String) -> Output, last: Option<Output>, to: SyncSender<Output>) -> Result<()> {
    let mut reader = BufReader::new(pipe);
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| wrap(String::from_utf8_lossy(&line).trim_end().into()))
    });
    thread::Builder::new().spawn(move || _ = lines.chain(last).try_for_each(|output| to.send(output)))?;
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::{
        os::unix::process::CommandExt,
        process::{Child, Command},
    };

    /// Gives it a process group of its own. On Linux it also dies with us, however we die.
    pub fn confine(command: &mut Command) {
        command.process_group(0);
        // SAFETY: the closure makes one system call, which takes numbers and neither allocates nor locks.
        #[cfg(target_os = "linux")]
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
    }

    /// The command may be a script that started the real engine.
    pub fn kill_group(leader: &Child) {
        if let Ok(group) = leader.id().try_into() {
            // SAFETY: `killpg` takes numbers, and touches none of our memory.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }
}
