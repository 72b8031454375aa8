//! Commands that go on while the test does something else.

use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::Project;

/// The limit only turns a hang into a failure.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed().as_secs() < 120,
            "gave up waiting until {what}"
        );
        thread::sleep(Duration::from_millis(50));
    }
}

/// A run in the background, which is killed if the test ends first.
pub struct Running(pub Child);

impl Running {
    pub fn start(project: &Project, tool: &str, arguments: &str) -> Self {
        let mut command = project.command(tool, arguments);
        if tool == "reconcile" {
            // The peers accept no less than 20 seconds.
            command.env("TF_STATE_PERSIST_INTERVAL", "1");
        }
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    pub fn send(&self, signal: libc::c_int) {
        // SAFETY: the process is our child, and has not been waited for.
        unsafe { libc::kill(self.0.id() as i32, signal) };
    }

    /// Gives what the run wrote to stderr.
    pub fn interrupt(mut self) -> String {
        self.send(libc::SIGINT);
        std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
