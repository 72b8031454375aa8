package main

import (
	"go/ast"
	"go/token"
	"slices"
)

// maxSteps bounds the work on one resource type. A type that needs more is listed as unparsed.
const maxSteps = 5_000_000

// An interpreter runs a provider's code on abstract values. It takes both sides of every branch that
// constants do not decide, and records what the code does to the state in its trace.
type interpreter struct {
	module  *module
	globals map[*global]value
	schema  *attribute
	trace   *trace
	// skipped holds the bodies of functions that are not entered, such as Read when Update calls it.
	skipped []*ast.BlockStmt
	stack   []*frame
	branch  branch
	regions int
	steps   int
}

// A branch describes the conditions under which the current statement runs.
type branch struct {
	// region changes wherever code may or may not run. Only in its own region does a variable lose its old value.
	region   int
	required []*attribute
	onLive   bool
}

type frame struct {
	function *function
	results  []value
}

// A trace is what one of a resource's functions does with the state.
type trace struct {
	writes map[*attribute]value
	uses   map[*attribute]token.Pos
	checks map[*attribute]token.Pos // Calls of HasChange and the like.
	// unknownKey and reflection are places where the code writes attributes that cannot be named.
	unknownKey, reflection token.Pos
}

func newTrace() *trace {
	return &trace{writes: map[*attribute]value{}, uses: map[*attribute]token.Pos{}, checks: map[*attribute]token.Pos{}}
}

func newInterpreter(m *module) *interpreter {
	return &interpreter{module: m, globals: map[*global]value{}, schema: &attribute{}, trace: newTrace()}
}

// tooLong is the panic that abandons a type after maxSteps.
type tooLong struct{}

type scope struct {
	parent    *scope
	file      *goFile
	variables map[string]*variable
}

type variable struct {
	value  value
	region int
}

func (s *scope) child() *scope { return &scope{parent: s, file: s.file} }

func (s *scope) lookup(name string) *variable {
	for ; s != nil; s = s.parent {
		if found := s.variables[name]; found != nil {
			return found
		}
	}
	return nil
}

func (in *interpreter) define(s *scope, name string, v value) {
	if s.variables == nil {
		s.variables = map[string]*variable{}
	}
	s.variables[name] = &variable{v, in.branch.region}
}

// maybe runs code that runs only if the condition holds.
func (in *interpreter) maybe(holds value, run func()) {
	outer := in.branch
	in.regions++
	in.branch = branch{
		region:   in.regions,
		required: slices.Concat(outer.required, requiredBy(holds)),
		onLive:   holds.origins().has(liveAtom),
	}
	run()
	in.branch = outer
}

// stored adds to a value what the current branch says about it.
func (in *interpreter) stored(v value) value {
	if in.branch.onLive && slices.ContainsFunc(v, func(a atom) bool { return a.isConstant() && !a.isZero() }) {
		v = union(v, value{{kind: chosenAtom}})
	}
	return v
}

// storedAs is stored for a value that goes under an attribute's name.
func (in *interpreter) storedAs(name string, v value) value {
	for _, required := range in.branch.required {
		if required.name == name && v.origins().has(liveAtom) {
			return value{{kind: liveAtom, attribute: required}}
		}
	}
	return in.stored(v)
}

// use records that the code takes an attribute's value, and returns that value.
func (in *interpreter) use(a *attribute, at token.Pos) value {
	if a.parent == in.schema && a.name == "id" {
		return live
	}
	if _, seen := in.trace.uses[a]; !seen {
		in.trace.uses[a] = at
	}
	return stateOf(a)
}
