//! The first interrupt winds the run down; the second ends it.

use tokio::task::JoinHandle;

use super::console::Console;
use crate::platform::signals::{Interrupt, Interrupts};
use crate::provider::Pool;
use crate::workflow::{Cancellation, EXIT_DEADLINE};

pub fn watch(cancellation: Cancellation, console: Console, pool: Pool) -> std::io::Result<()> {
    tokio::spawn(react(Interrupts::listen()?, cancellation, console, pool));
    Ok(())
}

async fn react(
    mut interrupts: Interrupts,
    cancellation: Cancellation,
    console: Console,
    pool: Pool,
) {
    interrupts.next().await;
    cancellation.interrupt.cancel();
    pool.interrupt();
    tell(
        &console,
        "\nInterrupted: starting nothing new, and saving what was done. Interrupt again to exit at once.\n",
    );
    while interrupts.next().await == Interrupt::HangUp {}
    let last_steps = async {
        let _cleaned_up = cancellation.prepare_exit().await;
        // The journal has every call that is in flight, and providers die with us.
        tell(
            &console,
            "Exiting. The next command will tell what was in flight.\n",
        )
        .await
    };
    // The process ends whether they are done or not.
    let _ = tokio::time::timeout(EXIT_DEADLINE, last_steps).await;
    std::process::exit(1);
}

/// Writing blocks while nobody reads, so it is kept off the thread that also writes checkpoints.
fn tell(console: &Console, text: &'static str) -> JoinHandle<()> {
    let console = console.clone();
    tokio::task::spawn_blocking(move || console.tell(text))
}
