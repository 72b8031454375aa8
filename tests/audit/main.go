// Audit compares a provider's source with the rules in force, and lists what they have yet to settle.
// See docs/auditing-packs.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
)

const usage = `Usage: reconcile rules --json | tests/audit/run [OPTIONS] SOURCE [TYPE...]

SOURCE is a provider's source folder. In a TYPE, * stands for any text.
Exits 0 if everything is settled, 1 if not, and 2 on an error.

`

const (
	exitSettled = iota
	exitUnsettled
	exitError
)

func main() {
	// Nearly all that is allocated is syntax, which lives to the end.
	debug.SetGCPercent(300)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("audit", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	exceptionFolder := flags.String("exceptions", "tests/audit/exceptions", "the `folder` of accepted exceptions")
	listSettled := flags.Bool("settled", false, "list the types that have nothing unsettled")
	listArguments := flags.Bool("arguments", false, "list every argument, with what Read and Update do with it")
	if err := flags.Parse(arguments); errors.Is(err, flag.ErrHelp) {
		return exitSettled
	} else if err != nil {
		return exitError
	}
	if flags.NArg() == 0 {
		flags.Usage()
		return exitError
	}
	outcome, err := auditFolder(flags.Arg(0), flags.Args()[1:], stdin, *exceptionFolder)
	if err != nil {
		fmt.Fprintln(stderr, "audit:", err)
		return exitError
	}
	switch {
	case *listSettled:
		outcome.printSettled(stdout)
	case *listArguments:
		outcome.printArguments(stdout)
	default:
		outcome.printFindings(stdout)
	}
	outcome.printCounts(stderr)
	if !outcome.settled() {
		return exitUnsettled
	}
	return exitSettled
}

func auditFolder(source string, types []string, rulesJSON io.Reader, exceptionFolder string) (*report, error) {
	m, err := openModule(source)
	if err != nil {
		return nil, err
	}
	inForce, err := readRules(rulesJSON)
	if err != nil {
		return nil, err
	}
	accepted, err := readExceptions(exceptionFolder, m.provider)
	if err != nil {
		return nil, err
	}
	wanted := patterns{"*"}
	if len(types) > 0 {
		wanted = strings.Split(strings.Join(types, "|"), "|")
	}
	return auditProvider(m, wanted, inForce, accepted)
}
