package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// A report is the outcome of auditing a provider.
type report struct {
	types    []typeReport
	accepted int
	stale    exceptions
	// absent lists the types that a rule or the manual names and the source lacks.
	absent       []string
	syntaxErrors []error
}

type typeReport struct {
	name, position string
	examined       bool
	unsettled      []finding
	arguments      []string
}

func auditProvider(m *module, wanted patterns, inForce rules, accepted exceptions) (*report, error) {
	registered, err := m.registrations(wanted)
	if err != nil {
		return nil, err
	}
	if len(registered) == 0 {
		return nil, fmt.Errorf("no resource type in %s matches %s", m.root, strings.Join(wanted, " "))
	}
	r := &report{}
	for _, each := range registered {
		applying := inForce.forType(each.name)
		audit := m.audit(each, applying)
		unsettled := slices.DeleteFunc(slices.Clone(audit.findings), accepted.accept)
		r.accepted += len(audit.findings) - len(unsettled)
		r.types = append(r.types, typeReport{each.name, each.place, applying.examined(), unsettled, audit.describeArguments()})
	}
	r.absent, r.stale, r.syntaxErrors = m.absentTypes(registered, wanted, inForce), accepted.stale(wanted), m.syntaxErrors
	return r, nil
}

func (m *module) absentTypes(registered []registration, wanted patterns, inForce rules) []string {
	named := slices.Collect(maps.Keys(m.documented()))
	for _, each := range inForce {
		named = append(named, each.Types...)
	}
	slices.Sort(named)
	return slices.DeleteFunc(slices.Compact(named), func(name string) bool {
		isType := strings.HasPrefix(name, m.provider+"_") && !strings.Contains(name, "*")
		return !isType || !wanted.match(name) || slices.ContainsFunc(registered, func(found registration) bool { return found.name == name })
	})
}

func (r *report) settled() bool {
	return len(r.stale) == 0 && len(r.syntaxErrors) == 0 &&
		!slices.ContainsFunc(r.types, func(t typeReport) bool { return len(t.unsettled) > 0 })
}

func (r *report) printFindings(out io.Writer) {
	for _, t := range r.types {
		if len(t.unsettled) > 0 {
			fmt.Fprintf(out, "# %s%s\n", t.position, t.mark())
		}
		for _, f := range t.unsettled {
			fmt.Fprintf(out, "%-8s %s %s  %s\n", f.kind, f.typeName, f.attribute, f.detail)
		}
	}
	for _, err := range r.syntaxErrors {
		fmt.Fprintf(out, "%-8s %v\n", unparsed, err)
	}
	for _, e := range r.stale {
		fmt.Fprintf(out, "stale    %s %s  no %s line is left for the exception at %s\n", e.typeName, e.attribute, e.kind, e.place)
	}
	for _, name := range r.absent {
		fmt.Fprintf(out, "absent   %s -  a rule or the manual names it, but no code for it was found\n", name)
	}
}

func (r *report) printSettled(out io.Writer) {
	for _, t := range r.types {
		if len(t.unsettled) == 0 {
			fmt.Fprintf(out, "%s%s\n", t.name, t.mark())
		}
	}
}

func (r *report) printArguments(out io.Writer) {
	for _, t := range r.types {
		for _, line := range t.arguments {
			fmt.Fprintln(out, line)
		}
	}
}

func (t typeReport) mark() string {
	if t.examined {
		return " (examined)"
	}
	return ""
}

func (r *report) printCounts(out io.Writer) {
	var settled, examined, premature, total int
	byKind := map[string]int{}
	for _, t := range r.types {
		switch {
		case len(t.unsettled) == 0 && t.examined:
			settled, examined = settled+1, examined+1
		case len(t.unsettled) == 0:
			settled++
		case t.examined:
			premature++
		}
		for _, f := range t.unsettled {
			byKind[f.kind]++
			total++
		}
	}
	var kinds []string
	for _, kind := range findingKinds {
		kinds = append(kinds, fmt.Sprintf("%d %s", byKind[kind], kind))
	}
	fmt.Fprintf(out, "Types: %d audited, %d settled (%d marked examined), %d unsettled (%d marked examined), %d absent.\n",
		len(r.types), settled, examined, len(r.types)-settled, premature, len(r.absent))
	fmt.Fprintf(out, "Lines: %d unsettled (%s), %d accepted, %d stale.\n", total, strings.Join(kinds, ", "), r.accepted, len(r.stale))
}
