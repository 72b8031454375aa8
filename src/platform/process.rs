//! Child processes that cannot outlive us, and the sockets through which we talk to them.

use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use tokio::process::{ChildStderr, ChildStdout};
use tokio::sync::{oneshot, watch};

use super::watchdog::Watchdog;

pub use tokio::net::{UnixListener as LocalListener, UnixStream as LocalStream};
pub use tokio_stream::wrappers::UnixListenerStream as LocalConnections;

/// A socket's whole path must fit in about 104 bytes.
const MAX_SOCKET_PARENT_LENGTH: usize = 60;

/// What becomes of the processes that a child leaves running when it ends by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orphans {
    Killed,
    /// They go on once [`Child::wait`] has been called. Until then they end as the child would.
    Spared,
}

/// The leader of its own process group, so that a Ctrl-C reaches us alone. While it runs, the whole
/// group ends when this is dropped, and when we die in any way.
pub struct Child {
    /// `None` from just before the leader is reaped, after which its ID may be another's.
    group: Arc<Mutex<Option<libc::pid_t>>>,
    status: watch::Receiver<Option<ExitStatus>>,
    awaited: mpsc::Sender<()>,
}

type Spawned = (Child, std::process::ChildStdout, std::process::ChildStderr);

impl Child {
    pub async fn spawn(command: Command) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        Self::spawn_with(command, Orphans::Killed).await
    }

    pub async fn spawn_with(
        command: Command,
        orphans: Orphans,
    ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        let (report, spawned) = oneshot::channel();
        // Linux sends the death signal when the spawning thread ends, not its process. A thread
        // from a pool may retire at any time, so each child gets one that lives as long as it does.
        std::thread::Builder::new()
            .name("supervisor".into())
            .spawn(move || supervise(command, orphans, report))?;
        let (child, stdout, stderr) = spawned.await.map_err(io::Error::other)??;
        Ok((
            child,
            ChildStdout::from_std(stdout)?,
            ChildStderr::from_std(stderr)?,
        ))
    }

    pub fn has_ended(&self) -> bool {
        self.status.borrow().is_some()
    }

    pub async fn wait(&self) -> ExitStatus {
        self.awaited.send(()).ok();
        let mut status = self.status.clone();
        let ended = status.wait_for(Option::is_some).await;
        ended.ok().and_then(|status| *status).unwrap_or_default()
    }

    /// Of the leader alone. `None` once it has ended.
    pub fn resident_bytes(&self) -> Option<u64> {
        let leader = self.group.lock().unwrap_or_else(PoisonError::into_inner);
        leader.and_then(super::usage::resident_bytes)
    }

    pub fn kill(&self) {
        if let Some(group) = *self.group.lock().unwrap_or_else(PoisonError::into_inner) {
            kill_group(group);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

fn supervise(mut command: Command, orphans: Orphans, report: oneshot::Sender<io::Result<Spawned>>) {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0);
    never_wait_for_the_terminal(&mut command);
    #[cfg(target_os = "linux")]
    die_with_this_thread(&mut command);
    // The death signal is Linux's alone, and does not reach what the leader itself starts. A system
    // without a shell can have no watchdog, and still runs providers.
    let watchdog = Watchdog::start_for(&mut command).ok();
    let mut leader = match command.spawn() {
        Ok(leader) => leader,
        Err(error) => return drop(report.send(Err(error))),
    };
    let id = leader.id().cast_signed();
    let group = Arc::new(Mutex::new(Some(id)));
    let (ended, status) = watch::channel(None);
    let (awaited, is_awaited) = mpsc::channel();
    let child = Child {
        group: group.clone(),
        status,
        awaited,
    };
    let pipes = leader.stdout.take().zip(leader.stderr.take());
    let spawned = pipes.map(|(stdout, stderr)| (child, stdout, stderr));
    // If nobody is waiting any more, dropping the child kills it.
    drop(report.send(spawned.ok_or_else(|| io::Error::other("its output is not connected"))));

    wait_without_reaping(id);
    match orphans {
        Orphans::Killed => kill_group(id),
        // This fails if the child is dropped instead, which has killed the group.
        Orphans::Spared => is_awaited.recv().unwrap_or_default(),
    }
    *group.lock().unwrap_or_else(PoisonError::into_inner) = None;
    drop(watchdog);
    ended.send_replace(Some(leader.wait().unwrap_or_default()));
}

/// A group that is not in the foreground is stopped, silently and for good, when one of its
/// processes prompts on the terminal. With these signals ignored, the prompt fails instead.
fn never_wait_for_the_terminal(command: &mut Command) {
    let ignore = || {
        for signal in [libc::SIGTTIN, libc::SIGTTOU] {
            // SAFETY: the call touches no memory.
            unsafe { libc::signal(signal, libc::SIG_IGN) };
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(ignore) };
}

#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    let parent = std::process::id().cast_signed();
    let arm = move || {
        // SAFETY: neither call touches memory.
        let armed = unsafe {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) == 0 && libc::getppid() == parent
        };
        if armed {
            Ok(())
        } else {
            Err(io::Error::from_raw_os_error(libc::ESRCH))
        }
    };
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(arm) };
}

fn wait_without_reaping(id: libc::pid_t) {
    let mut info = std::mem::MaybeUninit::<libc::siginfo_t>::zeroed();
    let flags = libc::WEXITED | libc::WNOWAIT;
    // SAFETY: `info` is valid for writing.
    while unsafe { libc::waitid(libc::P_PID, id.cast_unsigned(), info.as_mut_ptr(), flags) } != 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
}

fn kill_group(group: libc::pid_t) {
    // SAFETY: the call touches no memory.
    unsafe { libc::killpg(group, libc::SIGKILL) };
}

/// Sets a variable for the child, unless it is going to inherit one of that name.
pub fn set_default_env(command: &mut Command, name: &str, value: &str) {
    if std::env::var_os(name).is_none() {
        command.env(name, value);
    }
}

/// A new directory that only this user can enter, with a path short enough for sockets.
pub fn socket_directory() -> io::Result<tempfile::TempDir> {
    let preferred = std::env::temp_dir();
    let fits = preferred.is_absolute() && preferred.as_os_str().len() <= MAX_SOCKET_PARENT_LENGTH;
    let parent = if fits {
        preferred
    } else {
        PathBuf::from("/tmp")
    };
    let private = std::fs::Permissions::from_mode(0o700);
    tempfile::Builder::new()
        .prefix("reconcile-")
        .permissions(private)
        .tempdir_in(parent)
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    /// The pipe only closes once every process that holds it is gone.
    #[tokio::test]
    async fn dropping_a_child_ends_what_it_started() {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "sleep 1000 & echo; wait"]);
        let (child, mut stdout, _stderr) = Child::spawn(command).await.unwrap();
        assert_eq!(stdout.read_u8().await.unwrap(), b'\n');
        assert!(!child.has_ended());
        let size = child.resident_bytes().unwrap();
        assert!((1 << 16..1 << 26).contains(&size), "{size}");
        drop(child);
        assert_eq!(stdout.read_to_end(&mut Vec::new()).await.unwrap(), 0);
    }

    #[tokio::test]
    async fn a_child_reports_how_it_ended_and_is_not_stopped_for_the_terminal() {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "kill -s TTIN $$; kill -s TTOU $$; exit 3"]);
        let (child, ..) = Child::spawn(command).await.unwrap();
        assert_eq!(child.wait().await.code(), Some(3));
        assert_eq!(child.resident_bytes(), None);
        assert!(
            Child::spawn(Command::new("/no/such/program"))
                .await
                .is_err()
        );
    }
}
