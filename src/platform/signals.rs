//! Requests to stop, from the keyboard, from a terminal that has gone, or from whatever runs us.

use std::mem::MaybeUninit;

use tokio::signal::unix::{Signal, SignalKind, signal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interrupt {
    /// SIGINT or SIGTERM: somebody asks for the run to end.
    Request,
    /// SIGHUP. One terminal that closes can cause several, from the kernel and from the shell.
    HangUp,
}

pub struct Interrupts {
    interrupt: Signal,
    terminate: Signal,
    /// `None` if the process was started to outlive its terminal, as `nohup` does.
    hang_up: Option<Signal>,
}

impl Interrupts {
    /// From here on, SIGINT, SIGTERM and SIGHUP no longer end the process.
    pub fn listen() -> std::io::Result<Self> {
        let hang_up = (!is_ignored(libc::SIGHUP)).then(|| signal(SignalKind::hangup()));
        Ok(Self {
            interrupt: signal(SignalKind::interrupt())?,
            terminate: signal(SignalKind::terminate())?,
            hang_up: hang_up.transpose()?,
        })
    }

    pub async fn next(&mut self) -> Interrupt {
        let hang_up = async { self.hang_up.as_mut()?.recv().await };
        tokio::select! {
            _ = self.interrupt.recv() => Interrupt::Request,
            _ = self.terminate.recv() => Interrupt::Request,
            Some(()) = hang_up => Interrupt::HangUp,
        }
    }
}

fn is_ignored(signal: libc::c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: without a new action the call only fills in `action`, for which zeroes are valid too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
