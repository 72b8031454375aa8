package main

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// The kinds of finding.
const (
	unread   = "unread"
	asked    = "asked"
	update   = "update"
	opaque   = "opaque"
	unparsed = "unparsed"
)

var findingKinds = []string{unread, asked, update, opaque, unparsed}

// wholeType stands in the attribute column of a finding that is about no one attribute.
const wholeType = "-"

// A finding is one line of the audit.
type finding struct {
	kind, typeName, attribute, detail string
}

// A typeAudit compares one resource type with its rules.
type typeAudit struct {
	*resource
	module   *module
	name     string
	rules    rules
	readings readings
	findings []finding
}

func (m *module) audit(registered registration, inForce rules) *typeAudit {
	t := &typeAudit{module: m, name: registered.name, rules: inForce}
	found, err := m.analyse(registered)
	if err != nil {
		t.findings = []finding{{unparsed, t.name, wholeType, err.Error()}}
		return t
	}
	t.resource, t.readings = found, found.readings()
	if at := found.read.reflection; at.IsValid() {
		t.add(opaque, found.schema, "Read fills the model by reflection (%s)", m.position(at))
	}
	if at := found.read.unknownKey; at.IsValid() {
		t.add(opaque, found.schema, "Read sets whichever attributes the API names (%s)", m.position(at))
	}
	t.checkRead(found.schema)
	t.checkUpdate(found.schema)
	return t
}

func (t *typeAudit) add(kind string, a *attribute, format string, arguments ...any) {
	path := a.path()
	if path == "" {
		path = wholeType
	}
	t.findings = append(t.findings, finding{kind, t.name, path, fmt.Sprintf(format, arguments...)})
}

var readingDetails = map[reading]string{
	neverSet:        "never set",
	setToConstant:   "set to a constant",
	copiedFromState: "copied from the prior state",
	readWhenAsked:   "read only if the prior state has it",
	notFollowed:     "set from a value that could not be followed",
	partlyRead:      "partly read",
	fullyRead:       "read",
}

// describeArguments gives a line for every argument, whether or not a clause covers it.
func (t *typeAudit) describeArguments() []string {
	var lines []string
	for a, found := range t.readings {
		if a.isArgument {
			lines = append(lines, fmt.Sprintf("%s %s  %s%s", t.name, a.path(), readingDetails[found], t.traits(a)))
		}
	}
	slices.Sort(lines)
	return lines
}

func (t *typeAudit) checkRead(block *attribute) {
	if block.incomplete {
		t.add(opaque, block, "part of the schema could not be followed")
	}
	for _, a := range block.arguments() {
		// The SDKs and the AWS provider fill these two themselves.
		if a.path() == "id" || a.path() == "tags_all" || t.rules.naming(a, coveringKinds...) != nil {
			continue
		}
		switch found := t.readings[a]; {
		case found == readWhenAsked:
			t.add(asked, a, "%s%s", readingDetails[found], t.traits(a))
		case found == notFollowed:
			if !t.read.reflection.IsValid() {
				t.add(opaque, a, "%s", readingDetails[found])
			}
		case found >= partlyRead || t.rules.nameAnyWithin(a):
			t.checkRead(a)
		default:
			t.add(unread, a, "%s%s", readingDetails[found], t.traits(a))
		}
	}
}

// traits lists what helps to choose a clause for an argument.
func (t *typeAudit) traits(a *attribute) string {
	var traits strings.Builder
	note := func(holds bool, trait string) {
		if holds {
			traits.WriteString("; " + trait)
		}
	}
	action, _ := t.updateAction(a)
	note(a.required, "required")
	note(a.computed, "computed")
	note(a.forceNew, "forces replacement")
	note(a.sensitive, "sensitive")
	note(action != "", "Update "+action)
	note(!t.importable, "no importer")
	return traits.String()
}

func (t *typeAudit) checkUpdate(block *attribute) {
	for _, a := range block.arguments() {
		clauses := t.rules.naming(a, "directive", "assumed")
		if clauses == nil {
			t.checkUpdate(a)
			continue
		}
		action, at := t.updateAction(a)
		if action == "" || a.path() == "timeouts" {
			continue
		}
		for _, c := range clauses {
			if c.Kind == "assumed" && isSecret(a) {
				continue
			}
			guard := ""
			if c.When != nil {
				guard = "guarded "
			}
			t.add(update, a, "%s%s, but Update %s (%s)", guard, c.Kind, action, t.module.position(at))
			break
		}
	}
}

// isSecret says whether an argument is a secret, or the counter that stands for a write-only one.
func isSecret(a *attribute) bool {
	return a.sensitive || strings.HasSuffix(a.name, "_wo_version") || strings.HasSuffix(a.name, "_wo_revision")
}

// updateAction says what Update does with an argument. It never sees a change to one that forces replacement.
func (t *typeAudit) updateAction(a *attribute) (string, token.Pos) {
	if a.forceNew {
		return "", token.NoPos
	}
	if at, found := t.update.checks[a]; found {
		return "checks it for a change", at
	}
	if at, found := t.update.uses[a]; found {
		return "uses its value", at
	}
	for _, child := range a.arguments() {
		if action, at := t.updateAction(child); action != "" {
			return action, at
		}
	}
	return "", token.NoPos
}
