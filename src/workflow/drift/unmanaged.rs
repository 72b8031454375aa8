//! `drift --unmanaged`: the live objects that none of the roots has.

use std::cell::RefCell;
use std::collections::HashSet;

use super::members::Member;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Discovery;
use crate::report::RootReport;
use crate::state::State;
use crate::workflow::{Discover, Root, discover};

/// `states` has each member's, if it could be read. `None` unless all could, since the objects of the others
/// would pass for unmanaged. A search that fails adds its errors to the root's report.
pub async fn find(
    base: &Root,
    command: &Discover,
    (members, states): (&[Member], Vec<Option<State>>),
    reports: &mut [RootReport],
) -> Result<Option<Discovery>> {
    let named = members
        .iter()
        .zip(states)
        .map(|(member, state)| Some((member.name.clone(), state?)));
    let Some(mut excluded) = named.collect::<Option<Vec<_>>>() else {
        let warning = Diagnostic::warning("Unmanaged objects were not looked for").detail(
            "The state of a root could not be read, so its objects would pass for unmanaged.",
        );
        base.observer().warnings(&[warning]);
        return Ok(None);
    };
    excluded.extend(command.search.excluded(base).await?);
    let (mut all, mut seen, searched) = (Discovery::default(), HashSet::new(), RefCell::default());
    for (member, report) in members.iter().zip(reports) {
        let job = async |root: &Root| {
            Box::pin(discover::search(root, command, &excluded, &searched)).await
        };
        let Some(mut found) = report.errors.absorb(member.with_root(base, job).await) else {
            continue;
        };
        // Providers that are configured differently can still see the same objects.
        found.objects.retain(|it| {
            let identity = it.found.object.listed.identity.clone();
            seen.insert((
                it.address.type_name.clone(),
                it.found.key.value().clone(),
                identity,
            ))
        });
        if found.is_interrupted {
            report.errors.push(Diagnostic::interrupted());
        }
        all.absorb(found);
    }
    Ok(Some(all))
}
