package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An exception accepts findings for a reason. A line with alternatives makes one for each, so that each can go stale.
type exception struct {
	kind, typeName, attribute string
	place                     string
	used                      bool
}

type exceptions []*exception

var exceptionLine = regexp.MustCompile(`^(\S+)\s+(\S+)\s+(\S+)\s+\S`)

// readExceptions reads FOLDER/PROVIDER.txt and FOLDER/PROVIDER/*.txt.
func readExceptions(folder, provider string) (exceptions, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("cannot read the exceptions: %w", err)
	}
	var all exceptions
	for _, pattern := range []string{provider + ".txt", filepath.Join(provider, "*.txt")} {
		names, err := filepath.Glob(filepath.Join(folder, pattern))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			found, err := readExceptionFile(name)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
	}
	return all, nil
}

func readExceptionFile(name string) (exceptions, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var found exceptions
	for i, line := range strings.Split(string(content), "\n") {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		place := fmt.Sprintf("%s:%d", name, i+1)
		columns := exceptionLine.FindStringSubmatch(line)
		if columns == nil || !slices.Contains(findingKinds, columns[1]) {
			return nil, fmt.Errorf("%s: expected KIND TYPE ATTRIBUTE REASON, where KIND is one of %s", place, strings.Join(findingKinds, ", "))
		}
		for typeName := range strings.SplitSeq(columns[2], "|") {
			for attribute := range strings.SplitSeq(columns[3], "|") {
				found = append(found, &exception{kind: columns[1], typeName: typeName, attribute: attribute, place: place})
			}
		}
	}
	return found, nil
}

// accept says whether an exception covers the finding, and marks those that do as used.
func (all exceptions) accept(f finding) bool {
	accepted := false
	for _, e := range all {
		if e.kind == f.kind && (patterns{e.typeName}).match(f.typeName) && (patterns{e.attribute}).match(f.attribute) {
			e.used, accepted = true, true
		}
	}
	return accepted
}

// stale returns the unused exceptions, apart from those that may be for a type outside the audit.
func (all exceptions) stale(audited patterns) exceptions {
	return slices.DeleteFunc(slices.Clone(all), func(e *exception) bool { return e.used || !audited.match(e.typeName) })
}
