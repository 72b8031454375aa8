//! Decides from the rules whether anybody has seen the live value of an argument. It does no I/O.

use super::arguments::Argument;
use crate::adopt::evidence::Finding;
use crate::adopt::repair::{LiveValues, notes};
use crate::adopt::values::counterpart;
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::state::{Evidence, Note};
use crate::value::{Value, is_blank, is_zero};

const UNREPORTED: &str = "The block leaves it out, and the provider may not report it if the live \
                          object has it.";
const FILTERED: &str = "The provider may report only the keys or elements that the block has.";
const SUPPRESSED: &str = "The provider does not report it, and plans no change for it.";

pub enum Judgement {
    /// Somebody has seen it, there is nothing to see, or it has a note already.
    NoNote,
    Unseen(Finding),
    /// It has been seen only if Read puts the stored value in place of a decoy.
    UnseenUnlessRead(Finding),
}

pub struct Judge<'a> {
    pub rules: &'a TypeRules,
    pub bindings: &'a Bindings,
    /// Those that the repair has made.
    pub notes: &'a [Note],
    pub live_values: &'a LiveValues<'a>,
    pub defaults: &'a Defaults,
}

/// What is known of the provider's defaults for computed arguments.
pub enum Defaults {
    NotNeeded,
    /// What the provider would create from the block.
    Planned(Value),
    /// That plan failed, so any stored value may be a default that the importer filled in.
    NotKnown,
}

impl Judge<'_> {
    pub fn judge(&self, argument: &Argument) -> Judgement {
        let is_implied = self
            .live_values
            .clause_at(&argument.path, argument.stored());
        let is_shown = argument.is_changed || is_implied.is_some();
        let mut has_clause = false;
        for (clause, bindings) in self.clauses(argument) {
            let Kind::Unchecked { even_if_set } = clause.kind else {
                continue;
            };
            has_clause = true;
            let names_it = clause.depth_in(&argument.names) == Some(argument.names.len());
            // A note on a whole block is not repeated for each argument in it.
            let is_due = match even_if_set {
                true => names_it,
                false => argument.is_omitted() && !is_shown,
            };
            if is_due && clause.applies(&bindings) {
                return Judgement::Unseen(Finding::of(clause, Evidence::Unchecked));
            }
        }
        if !has_clause && self.may_have_more(argument) {
            return Judgement::Unseen(Finding::inferred(Evidence::Unchecked, FILTERED));
        }
        // What Read has confirmed of a block says nothing about the arguments that it leaves out.
        let is_noted = self.notes_on(argument).any(|note| match note.evidence {
            Evidence::Default | Evidence::Volatile => false,
            Evidence::Equivalent | Evidence::Unverified => !argument.is_omitted(),
            Evidence::Read => !argument.is_omitted() || note.path == argument.path,
            _ => true,
        });
        match argument.is_omitted() {
            _ if is_shown || is_noted => Judgement::NoNote,
            true if has_clause => Judgement::NoNote,
            true => self.judge_omitted(argument),
            false if argument.is_nested || !argument.configured().is_wholly_known() => {
                Judgement::NoNote
            }
            false => self.judge_set(argument),
        }
    }

    /// Whether it is a collection that Read reported only once the state named its elements. Such a
    /// Read often leaves out those that the state lacks.
    fn may_have_more(&self, argument: &Argument) -> bool {
        let was_asked = |note: &Note| {
            note.evidence == Evidence::Read && note.inferred && note.path == argument.path
        };
        argument.can_have_several && !self.rules.is_examined() && self.notes.iter().any(was_asked)
    }

    /// The clauses that name the argument, each with the variables that it sees.
    fn clauses<'b>(
        &'b self,
        argument: &'b Argument,
    ) -> impl Iterator<Item = (&'b Clause, Bindings)> {
        self.rules.clauses().filter_map(|clause| {
            let (configured, stored) = &argument.trail[clause.depth_in(&argument.names)? - 1];
            Some((
                clause,
                self.bindings.at_path(&argument.path, configured, stored),
            ))
        })
    }

    fn notes_on<'b>(&'b self, argument: &'b Argument) -> impl Iterator<Item = &'b Note> {
        let all = self.notes.iter();
        all.filter(|note| notes::is_about(note, &argument.path, &argument.names))
    }

    /// A condition that is written for a configured value often fails on null, and then counts as true.
    fn rule_says<'b>(&'b self, argument: &'b Argument) -> RuleSays<'b> {
        for (clause, bindings) in self.clauses(argument) {
            let said = match &clause.kind {
                Kind::Directive => RuleSays::NothingToSee,
                Kind::Read(inquiry) if inquiry.always_refutes() => RuleSays::NothingToSee,
                Kind::Assumed { .. } | Kind::Unverified => RuleSays::Unread(clause),
                _ => continue,
            };
            if clause.may_apply(&bindings) {
                return said;
            }
        }
        RuleSays::Silent
    }

    fn judge_omitted(&self, argument: &Argument) -> Judgement {
        let is_filled_in = (self.notes_on(argument)).any(|it| it.evidence == Evidence::Default);
        let has_default = is_filled_in
            || match self.defaults {
                Defaults::NotNeeded => false,
                Defaults::Planned(planned) => {
                    let default = counterpart(&self.bindings.object, &argument.path, planned);
                    default.is_known() && !is_blank(&default)
                }
                Defaults::NotKnown => !is_blank(argument.stored()),
            };
        // A block that leaves out a computed argument accepts whatever the live object has.
        if argument.is_computed && !has_default {
            return Judgement::NoNote;
        }
        match self.rule_says(argument) {
            RuleSays::NothingToSee => Judgement::NoNote,
            RuleSays::Unread(clause) if is_filled_in || is_zero(argument.stored()) => {
                Judgement::Unseen(Finding::of(clause, Evidence::Unchecked))
            }
            RuleSays::Unread(clause) => {
                Judgement::UnseenUnlessRead(Finding::of(clause, Evidence::Unchecked))
            }
            RuleSays::Silent if self.rules.is_examined() => Judgement::NoNote,
            RuleSays::Silent if is_filled_in => {
                Judgement::Unseen(Finding::inferred(Evidence::Unchecked, UNREPORTED))
            }
            RuleSays::Silent => {
                Judgement::UnseenUnlessRead(Finding::inferred(Evidence::Unchecked, UNREPORTED))
            }
        }
    }

    /// The plan has no difference. Either the provider suppresses it, or the configured value happens
    /// to be the zero or the guess that the import put there.
    fn judge_set(&self, argument: &Argument) -> Judgement {
        let (configured, stored) = (argument.configured(), argument.stored());
        let is_suppressed = is_blank(stored) && !is_blank(configured);
        match self.rule_says(argument) {
            RuleSays::NothingToSee => Judgement::NoNote,
            RuleSays::Unread(clause) => {
                let finding = Finding::of(clause, Evidence::Assumed);
                let was_reported = matches!(clause.kind, Kind::Assumed { guessed: false });
                match is_zero(stored) {
                    true => Judgement::Unseen(finding),
                    false if was_reported => Judgement::NoNote,
                    false => Judgement::UnseenUnlessRead(finding),
                }
            }
            // On an examined type, nothing reported means that the live object has the zero value.
            RuleSays::Silent if is_zero(configured) && self.rules.is_examined() => {
                Judgement::NoNote
            }
            RuleSays::Silent if is_suppressed => {
                Judgement::Unseen(Finding::inferred(Evidence::Assumed, SUPPRESSED))
            }
            RuleSays::Silent => Judgement::NoNote,
        }
    }
}

/// What the first clause that bears on an argument says.
enum RuleSays<'a> {
    /// It only steers the provider, or Read reports it whenever the live object has it.
    NothingToSee,
    Unread(&'a Clause),
    Silent,
}
