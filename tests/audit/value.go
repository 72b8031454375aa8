package main

import (
	"maps"
	"slices"
	"strconv"
)

// A value is the set of things that an expression may hold, over every path through the code.
// Values are never changed in place. The objects in them are.
type value []atom

type atom struct {
	kind atomKind
	// schemaKey marks a text that came from ranging over a schema.
	schemaKey bool
	text      string
	attribute *attribute
	object    *object
	function  *function
}

type atomKind uint8

const (
	blankAtom   atomKind = iota // Nil, or the zero value of any type.
	textAtom                    // A string constant.
	literalAtom                 // A boolean or a number.
	// unknownAtom depends on neither the state nor the remote system. Its text names the external function that made it.
	unknownAtom
	// liveAtom comes from the remote system or the ID. With an attribute, it is there only if the state has that attribute.
	liveAtom
	chosenAtom    // A constant that was stored under a condition on live data.
	recursionAtom // The result of a recursive call, which is not followed.
	stateAtom     // It comes from an attribute of the prior state or the configuration.
	dataAtom      // The SDK's handle on the state: ResourceData, ResourceMetaData, or a framework request or response.
	contextAtom
	objectAtom
	functionAtom
	conditionAtom  // The result of a comparison or a logical operator.
	setIfTrueAtom  // This condition is true only if the state has the attribute.
	setIfFalseAtom // This condition is false only if the state has the attribute.
)

var (
	blank   = value{{kind: blankAtom}}
	unknown = value{{kind: unknownAtom}}
	live    = value{{kind: liveAtom}}
)

func text(s string) value         { return value{{kind: textAtom, text: s}} }
func boolean(b bool) value        { return value{{kind: literalAtom, text: strconv.FormatBool(b)}} }
func stateOf(a *attribute) value  { return value{{kind: stateAtom, attribute: a}} }
func (o *object) value() value    { return value{{kind: objectAtom, object: o}} }
func (f *function) value() value  { return value{{kind: functionAtom, function: f}} }
func listOf(elements value) value { return (&object{isList: true, rest: elements}).value() }
func (a atom) isConstant() bool   { return a.kind <= literalAtom }
func (a atom) isZero() bool {
	return a.isConstant() && (a.text == "" || a.text == "false" || a.text == "0")
}
func (v value) has(k atomKind) bool {
	return slices.ContainsFunc(v, func(a atom) bool { return a.kind == k })
}

// An object is a struct, map, slice or set.
type object struct {
	typ    typeExpr
	layout []structField
	isList bool
	fields map[string]value
	// rest holds the elements of a list, or whatever was stored under a key that is not a constant.
	rest value
	// decoded is set on a model that was filled from the state.
	decoded *attribute
}

func (o *object) add(key string, v value) {
	if o.fields == nil {
		o.fields = map[string]value{}
	}
	o.fields[key] = union(o.fields[key], v)
}

func (o *object) keys() []string { return slices.Sorted(maps.Keys(o.fields)) }

// isModel says whether the object is a struct whose fields stand for arguments.
func (o *object) isModel() bool {
	return slices.ContainsFunc(o.layout, func(field structField) bool { return field.argument != "" })
}

func (o *object) declaredField(name string) (structField, bool) {
	for _, field := range o.layout {
		if field.name == name {
			return field, true
		}
	}
	return structField{}, false
}

func union(values ...value) value {
	var result value
	for _, v := range values {
		if len(result) == 0 {
			result = slices.Clip(v)
			continue
		}
		for _, a := range v {
			if !slices.Contains(result, a) {
				result = append(result, a)
			}
		}
	}
	return result
}

func (v value) filter(keep func(atom) bool) value {
	var kept value
	for _, a := range v {
		if keep(a) {
			kept = append(kept, a)
		}
	}
	return kept
}

func (v value) only(kinds ...atomKind) value {
	return v.filter(func(a atom) bool { return slices.Contains(kinds, a.kind) })
}

func (v value) without(kinds ...atomKind) value {
	return v.filter(func(a atom) bool { return !slices.Contains(kinds, a.kind) })
}

func (v value) texts() []string {
	var texts []string
	for _, a := range v.only(textAtom) {
		texts = append(texts, a.text)
	}
	return texts
}

func (v value) objects() []*object {
	var objects []*object
	for _, a := range v {
		if a.kind == objectAtom {
			objects = append(objects, a.object)
		}
	}
	return objects
}

// field returns what the value's objects hold under one key.
func (v value) field(name string) value {
	var result value
	for _, o := range v.objects() {
		result = union(result, o.fields[name])
	}
	return result
}

// leaves returns everything in the value and its objects, at any depth.
func (v value) leaves() value {
	return v.collect(func(atom) bool { return true })
}

func (v value) collect(keep func(atom) bool) value {
	if !v.has(objectAtom) {
		return v.filter(keep)
	}
	var result value
	seen := map[*object]bool{}
	var visit func(value)
	visit = func(v value) {
		for _, a := range v {
			if a.kind != objectAtom {
				if keep(a) && !slices.Contains(result, a) {
					result = append(result, a)
				}
			} else if !seen[a.object] {
				seen[a.object] = true
				visit(a.object.rest)
				for _, field := range a.object.fields {
					visit(field)
				}
			}
		}
	}
	visit(v)
	return result
}

// origins returns where the data in a value comes from.
func (v value) origins() value {
	return v.collect(func(a atom) bool { return a.kind == liveAtom || a.kind == stateAtom || a.kind == recursionAtom })
}

// derived stands for the result of any computation on the values.
func derived(values ...value) value {
	return union(unknown, union(values...).origins())
}

// elements returns what indexing or ranging may give.
func (v value) elements() value {
	result := v.without(objectAtom, blankAtom, textAtom)
	for _, o := range v.objects() {
		result = union(result, o.rest)
		for _, key := range o.keys() {
			result = union(result, o.fields[key])
		}
	}
	return result
}

// truth returns a condition's outcome, if it is the same on every path.
func (v value) truth() (outcome, known bool) {
	for i, a := range v {
		if !a.isConstant() || i > 0 && outcome == a.isZero() {
			return false, false
		}
		outcome = !a.isZero()
	}
	return outcome, len(v) > 0
}
