package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const fixture = "testdata/acme"

type outcome struct {
	code           int
	stdout, stderr string
}

// audit runs the command with rules, given as the entries of a JSON list, and a file of exceptions.
func audit(t *testing.T, ruleEntries, exceptionLines string, arguments ...string) outcome {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "acme", "some.txt"), exceptionLines)
	input := strings.NewReader(`{"format_version": "1.0", "rules": [` + ruleEntries + `]}`)
	var stdout, stderr strings.Builder
	code := run(append([]string{"--exceptions", folder}, arguments...), input, &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func ruleFor(typeName, kind string, attributes ...string) string {
	return fmt.Sprintf(`{"types": [%q], "clauses": [{"kind": %q, "attributes": ["%s"], "when": null}]}`,
		typeName, kind, strings.Join(attributes, `", "`))
}

// expect compares the attributes of the lines of one kind.
func (o outcome) expect(t *testing.T, kind string, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(o.stdout) {
		if columns := strings.Fields(line); columns[0] == kind {
			got = append(got, columns[2])
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s lines: got %q, want %q in\n%s%s", kind, got, want, o.stdout, o.stderr)
	}
}

func (o outcome) says(t *testing.T, code int, texts ...string) {
	t.Helper()
	if o.code != code {
		t.Errorf("exit code: got %d, want %d", o.code, code)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("no %q in\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

func TestListsWhatReadLeavesOutInEachStyle(t *testing.T) {
	for typeName, want := range map[string][]string{
		"acme_database": {"password", "publish", "restore", "seed", "skip_backup", "user.key", "user.quota"},
		"acme_role":     {"secret", "secret_hint"},
		"acme_share":    {"access_key", "purge", "rule.mode"},
		"acme_queue":    {"token"},
		"acme_topic":    {"policy", "sink.key"},
	} {
		t.Run(typeName, func(t *testing.T) { audit(t, "", "", fixture, typeName).expect(t, unread, want...) })
	}
}

func TestSaysWhyAnArgumentIsUnread(t *testing.T) {
	audit(t, "", "", fixture).says(t, exitUnsettled,
		"acme_database password  copied from the prior state; sensitive; Update uses its value\n",
		"acme_database publish  never set; Update checks it for a change\n",
		"acme_database skip_backup  set to a constant\n",
		"asked    acme_database branch  read only if the prior state has it\n",
		"acme_queue token  copied from the prior state; forces replacement; no importer\n")
}

func TestAClauseCoversAnArgumentOrItsBlock(t *testing.T) {
	inForce := strings.Join([]string{
		ruleFor("acme_*", "unverified", "p*", "user"),
		ruleFor("acme_database", "read", "restore.source"),
		ruleFor("acme_database", "volatile", "seed"),
		ruleFor("acme_other", "directive", "skip_backup"),
	}, ",")
	audit(t, inForce, "", fixture, "acme_database").expect(t, unread, "restore.time", "seed", "skip_backup")
}

func TestListsWhatUpdateActsOn(t *testing.T) {
	everything := func(kind string) string { return ruleFor("*", kind, "*") }
	// Update calls Read, whose use of branch and user does not count. A change to seed never reaches Update.
	audit(t, everything("directive"), "", fixture, "acme_database").expect(t, update, "password", "publish", "restore")
	audit(t, everything("assumed"), "", fixture, "acme_database").expect(t, update, "publish", "restore")
	audit(t, everything("directive"), "", fixture, "acme_topic").expect(t, update)
	inForce := ruleFor("acme_share", "directive", "purge", "rule.mode", "rule.path")
	audit(t, inForce, "", fixture, "acme_share").expect(t, update, "rule.mode")
}

func TestNothingIsSkippedSilently(t *testing.T) {
	audit(t, ruleFor("acme_newer", "assumed", "key"), "", fixture).says(t, exitUnsettled,
		"unparsed acme_foreign -  its schema was not found",
		"unparsed acme_hidden -  it is documented",
		"opaque   acme_stream -  Read fills the model by reflection",
		"opaque   acme_database raw ",
		"absent   acme_beta ",
		"absent   acme_newer ",
		"Types: 8 audited, 0 settled")
}

func TestASyntaxErrorIsUnsettled(t *testing.T) {
	source := t.TempDir()
	if err := os.CopyFS(source, os.DirFS(fixture)); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(source, "framework", "broken.go"), "package framework\nfunc {")
	audit(t, ruleFor("*", "assumed", "token"), "", source, "acme_queue").says(t, exitUnsettled, "broken.go:2")
}

func TestExceptionsSettleLinesAndGoStale(t *testing.T) {
	accepted := "# A comment.\nunread acme_role secret*  It is a test.\nunread acme_queue token  It is not audited here.\n"
	audit(t, "", accepted, fixture, "acme_role").says(t, exitSettled, "0 unsettled (0 unread", "2 accepted, 0 stale")
	stale := audit(t, "", accepted+"unread acme_role secret|token_ttl  One is read.\n", fixture, "acme_role")
	stale.says(t, exitUnsettled, "some.txt:4")
	stale.expect(t, "stale", "token_ttl")
	audit(t, "", "update acme_role *  It is of another kind.", fixture, "acme_role").expect(t, unread, "secret", "secret_hint")
}

func TestListsSettledTypesAndArguments(t *testing.T) {
	inForce := ruleFor("*", "assumed", "token", "secret*") + `, {"types": ["acme_role"], "examined": true}`
	if got := audit(t, inForce, "", "--settled", fixture).stdout; got != "acme_queue\nacme_role (examined)\n" {
		t.Errorf("got %q", got)
	}
	audit(t, inForce, "", "--arguments", fixture, "acme_role").says(t, exitSettled, "acme_role token_ttl  read;")
}

func TestRefusesBadInput(t *testing.T) {
	audit(t, "", "unread acme_role secret", fixture).says(t, exitError, "some.txt:1: expected KIND TYPE ATTRIBUTE REASON")
	audit(t, "{", "", fixture).says(t, exitError, "not the output of `reconcile rules --json`")
	audit(t, "", "", fixture, "acme_typo").says(t, exitError, "no resource type")
	audit(t, "", "", t.TempDir()).says(t, exitError, "not a provider's source folder")
	if _, err := readRules(strings.NewReader(`{"format_version": "2.0"}`)); err == nil {
		t.Error("format version 2.0 was accepted")
	}
}
