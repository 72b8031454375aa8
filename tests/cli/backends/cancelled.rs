//! Jobs that are cancelled or killed while calls hang, on a machine whose disk then vanishes.

use std::fs::File;
use std::os::fd::FromRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use serde_json::Value;

use super::place::{Place, Remote};
use super::{Running, wait_until};
use crate::support::Project;

const QUICK: usize = 30;

/// An apply of [`QUICK`] objects, then of some whose calls each wait for a named pipe to be closed,
/// and then of one more.
struct Job {
    place: Place,
    remote: Arc<Mutex<Remote>>,
    project: Project,
    slow: usize,
}

impl Job {
    fn new(slow: usize) -> Self {
        let (place, remote) = Place::http();
        let mut project = place.project(&format!(
            r#"
resource "terraform_data" "quick" {{ count = {QUICK} }}
resource "local_file" "slow" {{
  count      = {slow}
  filename   = "out-${{count.index}}"
  source     = "pipe-${{count.index}}"
  depends_on = [terraform_data.quick]
}}
resource "terraform_data" "last" {{ depends_on = [local_file.slow] }}
"#
        ));
        // After the first checkpoint, only a signal or the end of the run causes a write.
        project.set_env("TF_STATE_PERSIST_INTERVAL", "3600");
        let pipes: Vec<_> = (0..slow).map(|index| format!("pipe-{index}")).collect();
        project.run("mkfifo", &pipes.join(" ")).success();
        Self {
            place,
            remote,
            project,
            slow,
        }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.project.command("reconcile", arguments);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Starts the command, and returns once `count` calls hang. Dropping a pipe lets its call end.
    fn start(&self, mut command: Command, count: usize) -> (Running, Vec<(usize, File)>) {
        let running = Running(command.spawn().unwrap());
        let mut pipes: Vec<(usize, File)> = Vec::new();
        wait_until("the calls hang", || {
            for index in 0..self.slow {
                if pipes.iter().all(|(open, _)| *open != index) {
                    // This fails for as long as the provider is not reading.
                    let mut options = File::options();
                    options.write(true).custom_flags(libc::O_NONBLOCK);
                    let pipe = options.open(self.project.path(format!("pipe-{index}")));
                    pipes.extend(pipe.ok().map(|pipe| (index, pipe)));
                }
            }
            pipes.len() >= count
        });
        (running, pipes)
    }

    /// How many objects the remote state has, and how many calls it names as in flight.
    fn stored(&self) -> (usize, usize) {
        let state: Value = serde_json::from_slice(&self.remote.lock().unwrap().state).unwrap();
        let length = |list: &Value| list.as_array().map_or(0, Vec::len);
        let resources = state["resources"].as_array().unwrap().iter();
        let objects = resources.map(|resource| length(&resource["instances"]));
        (objects.sum(), length(&state["reconcile"]["in_flight"]))
    }

    #[track_caller]
    fn wait_for_stored(&self, expected: (usize, usize)) {
        wait_until("the state is written", || self.stored() == expected);
    }
}

#[test]
#[ignore = "needs the lab"]
fn the_state_is_written_at_the_first_signal_and_after_each_later_result() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let job = Job::new(3);
        let (running, mut pipes) = job.start(job.command("apply --auto-approve"), 3);
        assert_eq!(job.stored(), (0, 0));
        running.send(signal);
        job.wait_for_stored((QUICK, 3));
        for done in 1..3 {
            pipes.pop();
            job.wait_for_stored((QUICK + done, 3 - done));
        }
    }
}

#[test]
#[ignore = "needs the lab"]
fn checkpoints_follow_the_results_without_any_signal() {
    let mut job = Job::new(2);
    job.project.remove_env("TF_STATE_PERSIST_INTERVAL");
    let (_running, mut pipes) = job.start(job.command("apply --auto-approve"), 2);
    job.wait_for_stored((QUICK, 2));
    pipes.pop();
    job.wait_for_stored((QUICK + 1, 1));
}

#[test]
#[ignore = "needs the lab"]
fn a_terminal_that_hangs_up_stops_no_write_however_often_that_is_signalled() {
    let job = Job::new(2);
    let (mut master, mut slave) = (0, 0);
    // SAFETY: the last three arguments are optional, and the two new descriptors are ours alone.
    let [master, slave] = unsafe {
        let status = libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), null_mut());
        assert_eq!(status, 0);
        [master, slave].map(|descriptor| {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            File::from_raw_fd(descriptor)
        })
    };
    let mut command = job.command("apply --auto-approve");
    command.stderr(slave);
    // SAFETY: the closure only makes system calls. They make stderr the controlling terminal.
    unsafe {
        command.pre_exec(|| {
            if libc::setsid() < 0 || libc::ioctl(2, libc::TIOCSCTTY, 0) < 0 {
                return Err(std::io::Error::last_os_error());
            }
            Ok(())
        })
    };
    let (mut running, mut pipes) = job.start(command, 2);
    drop(master);
    job.wait_for_stored((QUICK, 2));
    running.send(SIGHUP);
    pipes.pop();
    job.wait_for_stored((QUICK + 1, 1));
    pipes.pop();
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    assert_eq!(job.stored(), (QUICK + 2, 0));
    assert_eq!(job.remote.lock().unwrap().lock, None);
}

#[test]
#[ignore = "needs the lab"]
fn a_hang_up_is_ignored_under_nohup() {
    let job = Job::new(1);
    let arguments = format!("'{}' apply --auto-approve", env!("CARGO_BIN_EXE_reconcile"));
    let mut command = job.project.command("nohup", &arguments);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let (mut running, pipes) = job.start(command, 1);
    running.send(SIGHUP);
    drop(pipes);
    assert!(running.0.wait().unwrap().success());
    assert_eq!(job.stored(), (QUICK + 2, 0));
}

#[test]
#[ignore = "needs the lab"]
fn a_second_signal_on_the_heels_of_the_first_loses_nothing() {
    for writes_left in [None, Some(1)] {
        let job = Job::new(1);
        job.remote.lock().unwrap().writes_left = writes_left;
        let mut command = job.command("apply --auto-approve");
        command.stderr(Stdio::piped());
        let (mut running, _pipes) = job.start(command, 1);
        running.send(SIGINT);
        running.send(SIGTERM);
        let said = std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap();
        assert_eq!(running.0.wait().unwrap().code(), Some(1));
        let printed = said.matches("  terraform_data.quick[").count();
        assert_eq!(job.stored().0 + printed, QUICK, "{said}");
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_saved_plan_is_stale_once_it_has_begun_however_the_job_ended() {
    let job = Job::new(1);
    job.project.reconcile("plan --out saved").success();
    let (mut running, _pipes) = job.start(job.command("apply saved"), 1);
    running.send(SIGKILL);
    running.0.wait().unwrap();

    let next = job.place.project(&job.project.read("main.tf"));
    next.copy(job.project.path("saved"), "saved");
    let lock = job.remote.lock().unwrap().lock.clone().unwrap();
    next.reconcile(&format!("force-unlock --force {}", lock["ID"]))
        .success();
    next.reconcile("apply saved")
        .fails_with("The saved plan is stale");
}

#[test]
#[ignore = "needs the lab"]
fn only_the_calls_that_began_are_named_as_in_flight() {
    let job = Job::new(50);
    let command = job.command("apply --auto-approve --parallelism 10");
    let (running, pipes) = job.start(command, 10);
    drop(running);
    let listed = job.project.reconcile("state list").success();
    assert_eq!(
        listed.stderr.matches("was in flight").count(),
        10,
        "{listed}"
    );
    for (index, _) in pipes {
        assert!(
            listed
                .stderr
                .contains(&format!("slow[{index}] was in flight"))
        );
    }
}
