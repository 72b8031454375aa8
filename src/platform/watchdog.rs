//! A small process that ends a child's whole process group if we die, even by `SIGKILL`.

use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

/// Reads the group's ID, and then waits for the end of its input, which comes when we die.
const SCRIPT: &str = r#"read group || exit; read _; kill -KILL "-$group""#;

/// Dropping it ends the watchdog alone, and leaves the group running.
pub struct Watchdog {
    process: Child,
    _input: Arc<PipeWriter>,
}

impl Watchdog {
    /// `command` must lead a new process group, and is to be spawned once. Its process gives the watchdog
    /// its own ID before it starts the program, so the program never runs unwatched.
    pub fn start_for(command: &mut Command) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let process = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            // A signal to our group must not reach it.
            .process_group(0)
            .stdin(reader)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let input = Arc::new(writer);
        let shared = input.clone();
        let announce = move || writeln!(&*shared, "{}", std::process::id());
        // SAFETY: the closure formats a number on the stack and makes system calls, which is allowed
        // between fork and exec.
        unsafe { command.pre_exec(announce) };
        Ok(Self {
            process,
            _input: input,
        })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        drop(self.process.kill().and(self.process.wait()));
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    /// Our death closes the watchdog's input. The output only closes once the whole group is gone.
    #[test]
    fn the_end_of_its_input_ends_the_group() {
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", "sleep 1000 & echo; wait"])
            .process_group(0)
            .stdout(Stdio::piped());
        let mut watchdog = Watchdog::start_for(&mut command).unwrap();
        let mut leader = command.spawn().unwrap();
        let mut output = leader.stdout.take().unwrap();
        output.read_exact(&mut [0]).unwrap();

        drop(command);
        watchdog._input = Arc::new(io::pipe().unwrap().1);

        assert_eq!(leader.wait().unwrap().signal(), Some(libc::SIGKILL));
        assert_eq!(output.read_to_end(&mut Vec::new()).unwrap(), 0);
    }
}
