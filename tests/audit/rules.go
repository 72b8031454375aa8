package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// patterns are names in which * stands for any text.
type patterns []string

func (p patterns) match(name string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matched
	})
}

// A rule is an entry of `reconcile rules --json`.
type rule struct {
	Types    patterns `json:"types"`
	Examined bool     `json:"examined"`
	Clauses  []clause `json:"clauses"`
}

type clause struct {
	Kind       string   `json:"kind"`
	Attributes patterns `json:"attributes"`
	When       any      `json:"when"`
}

type rules []rule

// coveringKinds are the clauses that say what to do about an argument that Read does not report.
var coveringKinds = []string{"directive", "assumed", "unverified", "unchecked", "equivalent", "read", "implied", "reimport", "module"}

func readRules(input io.Reader) (rules, error) {
	var document struct {
		FormatVersion string `json:"format_version"`
		Rules         rules  `json:"rules"`
	}
	if err := json.NewDecoder(input).Decode(&document); err != nil {
		return nil, fmt.Errorf("the rules are not the output of `reconcile rules --json`: %w", err)
	}
	if !strings.HasPrefix(document.FormatVersion, "1.") {
		return nil, fmt.Errorf("the rules have format version %q, and this tool reads 1.x", document.FormatVersion)
	}
	return document.Rules, nil
}

func (r rules) forType(name string) rules {
	return slices.DeleteFunc(slices.Clone(r), func(candidate rule) bool { return !candidate.Types.match(name) })
}

func (r rules) examined() bool {
	return slices.ContainsFunc(r, func(candidate rule) bool { return candidate.Examined })
}

// naming returns the clauses of some kinds that name the attribute itself, in the order in which they are tried.
func (r rules) naming(a *attribute, kinds ...string) []clause {
	var found []clause
	name := strings.ReplaceAll(a.path(), ".", "/") // So that * stays within one name.
	for _, candidate := range r {
		for _, c := range candidate.Clauses {
			if slices.Contains(kinds, c.Kind) && slices.ContainsFunc(c.Attributes, func(pattern string) bool {
				return patterns{strings.ReplaceAll(pattern, ".", "/")}.match(name)
			}) {
				found = append(found, c)
			}
		}
	}
	return found
}

// nameAnyWithin says whether a clause covers an argument inside the block.
func (r rules) nameAnyWithin(block *attribute) bool {
	return slices.ContainsFunc(block.arguments(), func(a *attribute) bool {
		return r.naming(a, coveringKinds...) != nil || r.nameAnyWithin(a)
	})
}
