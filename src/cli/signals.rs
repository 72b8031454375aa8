//! The first interrupt winds the run down; the second ends it.

use tokio_util::sync::CancellationToken;

use super::console::Console;
use crate::platform::signals::Interrupts;
use crate::provider::Pool;

pub fn watch(console: Console, pool: Pool) -> std::io::Result<CancellationToken> {
    let mut interrupts = Interrupts::listen()?;
    let token = CancellationToken::new();
    let interrupted = token.clone();
    tokio::spawn(async move {
        interrupts.next().await;
        interrupted.cancel();
        pool.interrupt();
        console.tell("\nInterrupted: starting nothing new, and saving what was done. Interrupt again to exit at once.\n");
        interrupts.next().await;
        // The journal has every call that is in flight, and providers die with us.
        console.tell("Exiting. The next command will tell what was in flight.\n");
        std::process::exit(1);
    });
    Ok(token)
}
