//! Upgrades one provider and no other, which `init` has no flag for.

use super::attempt::Attempt;
use super::providers::unlock;
use super::step::Step;
use crate::explain::provider_id;
use crate::init::{Inputs, Run};
use crate::report::{self, Repair, Status, Upgrade};
use crate::{Command, prose};

pub(crate) fn alone(run: &Run<'_>, upgrade: &Upgrade) -> Option<Repair> {
    let moves = upgrade.step != report::Step::None && run.inputs.options.command == Command::Init;
    let provider = run.providers.iter().find(|provider| moves && provider_id(provider) == upgrade.dependency)?;
    let step = Step { flags: Some((false, false)), ..unlock(run, provider.locked.as_ref()?)? };
    let attempt = Attempt::new(run.inputs).then(vec![step])?;
    let after = Inputs { project: &attempt.project, options: &attempt.options, ..run.inputs }.run();
    let to = after.providers.iter().find(|moved| moved.address == provider.address)?.selected()?;
    let repair = attempt.repair(run, &after);
    let detail = format!("To move it alone, to {to}: {} and run plain `init`.", prose::continued(&repair.title));
    (after.status() != Status::Failed && *to != upgrade.from).then(|| Repair {
        title: format!("Upgrade only {}", provider.name),
        detail,
        ..repair
    })
}
