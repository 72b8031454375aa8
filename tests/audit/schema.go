package main

import (
	"maps"
	"slices"
	"strings"
)

// maxNesting bounds a schema that contains itself.
const maxNesting = 16

// An attribute is an attribute or block of a schema. The schema itself is the attribute with no parent.
type attribute struct {
	name     string
	parent   *attribute
	children map[string]*attribute
	// isArgument says that a configuration can set it and that the state keeps it.
	isArgument bool
	required   bool
	computed   bool
	forceNew   bool
	sensitive  bool
	// incomplete says that some of its children could not be named.
	incomplete bool
}

func (a *attribute) path() string {
	if a.parent == nil || a.parent.parent == nil {
		return a.name
	}
	return a.parent.path() + "." + a.name
}

// descend follows a key such as "rule.0.name" as far as the schema goes.
func (a *attribute) descend(key string) *attribute {
	for step := range strings.SplitSeq(key, ".") {
		if child := a.children[step]; child != nil {
			a = child
		} else if strings.Trim(step, "0123456789") != "" {
			break
		}
	}
	return a
}

// arguments returns the children that are arguments, by name.
func (a *attribute) arguments() []*attribute {
	var arguments []*attribute
	for _, name := range slices.Sorted(maps.Keys(a.children)) {
		if a.children[name].isArgument {
			arguments = append(arguments, a.children[name])
		}
	}
	return arguments
}

func (a *attribute) isWithin(block *attribute) bool {
	return a != nil && (a == block || a.parent.isWithin(block))
}

// addChildren adds the entries of the maps that a resource or a block defines its attributes in.
func (in *interpreter) addChildren(parent *attribute, definition value, depth int) {
	if depth == maxNesting {
		return
	}
	entries := definition.field("Schema")
	for _, a := range definition.field("SchemaFunc").only(functionAtom) {
		entries = union(entries, nth(in.invoke(a.function, nil, false), 0))
	}
	in.addEntries(parent, union(entries, definition.field("Attributes")), false, depth)
	in.addEntries(parent, definition.field("Blocks"), true, depth)
}

func (in *interpreter) addEntries(parent *attribute, entries value, areBlocks bool, depth int) {
	if entries.has(unknownAtom) && !entries.has(objectAtom) {
		parent.incomplete = true
	}
	for _, o := range entries.objects() {
		parent.incomplete = parent.incomplete || o.rest.has(objectAtom)
		if parent.children == nil {
			parent.children = map[string]*attribute{}
		}
		for _, name := range o.keys() {
			child := describe(o.fields[name], areBlocks)
			child.name, child.parent = name, parent
			parent.children[name] = child
			definition := o.fields[name]
			in.addChildren(child, union(definition, definition.field("Elem"), definition.field("NestedObject")), depth+1)
		}
	}
}

func describe(definition value, isBlock bool) *attribute {
	if !definition.has(objectAtom) {
		return describeByName(definition)
	}
	flag := func(name string) bool {
		return definition.field(name).filter(func(a atom) bool { return !a.isZero() }) != nil
	}
	return &attribute{
		isArgument: (isBlock || flag("Optional") || flag("Required")) && !flag("WriteOnly"),
		required:   flag("Required"),
		computed:   flag("Computed"),
		forceNew:   flag("ForceNew") || madeBy(definition.field("PlanModifiers"), "RequiresReplace"),
		sensitive:  flag("Sensitive"),
	}
}

// describeByName describes an attribute that an external function defines, such as commonschema.ZonesMultipleOptionalForceNew.
func describeByName(definition value) *attribute {
	computed := madeBy(definition, "Computed")
	return &attribute{
		isArgument: !definition.has(recursionAtom) && (!computed || madeBy(definition, "Optional")),
		required:   madeBy(definition, "Required"),
		computed:   computed,
		forceNew:   madeBy(definition, "ForceNew"),
	}
}

func madeBy(v value, word string) bool {
	return slices.ContainsFunc(v.leaves(), func(a atom) bool { return a.kind == unknownAtom && strings.Contains(a.text, word) })
}
