//! Replacing a process that has grown. The clock is paused, so no test depends on the machine's speed.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures::future::join_all;
use tokio::time::{Instant, sleep};

use super::faults::scripted;
use super::scripted::{Scripted, thing};
use super::*;

async fn read_times(ops: &Operations, times: usize) {
    let object = thing("a").into();
    for read in join_all((0..times).map(|_| ops.read(&object))).await {
        read.unwrap();
    }
}

/// Makes calls until the process's first ones are over, and it is measured at the end of the next.
async fn grow(provider: &Scripted, ops: &Operations) {
    read_times(ops, 549).await;
    provider.size.store(1 << 30, SeqCst);
}

#[tokio::test(start_paused = true)]
async fn the_new_process_starts_only_once_the_calls_in_flight_have_ended() {
    let (_pool, provider, ops) = scripted(4, Mode::Managed).await;
    grow(&provider, &ops).await;
    let (slow, waiting) = (thing("slow").into(), thing("waiting").into());
    let later = async {
        read_times(&ops, 1).await;
        let deleting = join_all((0..8).map(|_| delete(&ops, &waiting)));
        let check = async {
            sleep(Duration::from_millis(900)).await;
            let calls = ["apply slow", "configure", "apply waiting"];
            assert_eq!(calls.map(|call| provider.count(call)), [1, 1, 0]);
        };
        futures::join!(deleting, check).0
    };
    let (first, rest) = futures::join!(delete(&ops, &slow), later);
    for applied in rest.iter().chain([&first]) {
        assert!(applied.errors.is_empty() && applied.object.is_none());
    }
    let calls = ["apply slow", "configure", "apply waiting"];
    assert_eq!(calls.map(|call| provider.count(call)), [1, 2, 8]);
}

#[tokio::test(start_paused = true)]
async fn a_long_apply_keeps_its_process_and_an_interrupt_reaches_it() {
    let (pool, provider, ops) = scripted(4, Mode::Managed).await;
    grow(&provider, &ops).await;
    let hanging = Object::from(thing("hang"));
    let others = async {
        read_times(&ops, 1).await;
        let start = Instant::now();
        read_times(&ops, 300).await;
        assert_eq!(start.elapsed().as_secs_f32().round(), 3.0, "one wait");
        pool.interrupt();
    };
    let creation = Mutation::write(None, &hanging, &hanging.value);
    let (applied, ()) = futures::join!(apply(&ops, creation), others);
    assert!(!applied.unwrap().lost);
    let calls = ["apply hang", "configure"];
    assert_eq!(calls.map(|call| provider.count(call)), [1, 1]);
}

#[tokio::test(start_paused = true)]
async fn replacements_do_not_count_as_crashes() {
    let (_pool, provider, ops) = scripted(10, Mode::Managed).await;
    for _ in 0..40 {
        grow(&provider, &ops).await;
        read_times(&ops, 1).await;
    }
    ops.read(&thing("crash").into()).await.unwrap_err();
    read_times(&ops, 1).await;
    assert_eq!(provider.count("configure"), 1 + 40 + 2);
    assert_eq!(provider.count("read a"), 40 * 550 + 1);
}

#[tokio::test(start_paused = true)]
async fn a_process_is_kept_while_an_ephemeral_resource_is_open() {
    let (_pool, provider, ops) = scripted(4, Mode::Managed).await;
    let ephemeral = ops.connection().resource(Mode::Ephemeral, "test_thing");
    let opened = ephemeral.unwrap().open(&thing("a")).await.unwrap();
    grow(&provider, &ops).await;
    read_times(&ops, 100).await;
    assert_eq!(provider.count("configure"), 1);
    opened.close().await.unwrap();
    read_times(&ops, 1).await;
    assert_eq!(provider.count("configure"), 2);
}

#[tokio::test(start_paused = true)]
async fn the_old_process_stays_for_good_if_the_new_one_cannot_be_configured() {
    for fault in ["tell", "crash", "hang"] {
        let (_pool, provider, ops) = scripted(4, Mode::Managed).await;
        grow(&provider, &ops).await;
        provider.configure_as.set(fault).unwrap();
        read_times(&ops, 100).await;
        provider.size.store(1 << 40, SeqCst);
        read_times(&ops, 100).await;
        assert_eq!(provider.count(&format!("configure {fault}")), 1);
        assert_eq!(provider.count("read a"), 749);
    }
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_ends_a_replacement_and_the_calls_that_it_held_back() {
    let (pool, provider, ops) = scripted(4, Mode::Managed).await;
    grow(&provider, &ops).await;
    read_times(&ops, 1).await;
    provider.configure_as.set("hang").unwrap();
    let prior = &thing("waiting").into();
    let interrupt = async {
        sleep(Duration::from_secs(1)).await;
        pool.interrupt();
    };
    let deleting = join_all((0..2).map(|_| apply(&ops, Mutation::Delete { prior })));
    for refused in futures::join!(deleting, interrupt).0 {
        assert!(refused.unwrap_err()[0].is_interrupt());
    }
    let calls = ["configure hang", "apply waiting"];
    assert_eq!(calls.map(|call| provider.count(call)), [1, 0]);
}
