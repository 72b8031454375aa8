package main

import "slices"

// A reading says how much Read and the importer report of an attribute.
type reading uint8

const (
	neverSet reading = iota
	setToConstant
	copiedFromState
	readWhenAsked
	notFollowed
	partlyRead // A block whose arguments differ in this.
	fullyRead
)

// readings holds the reading of every attribute of a resource.
type readings map[*attribute]reading

func (r *resource) readings() readings {
	written := map[*attribute]value{}
	r.distribute(r.schema, nil, written)
	result := readings{}
	result.classify(r.schema, written)
	return result
}

// distribute works out what each attribute is set to, from what its block is set to.
func (r *resource) distribute(a *attribute, inherited value, written map[*attribute]value) {
	written[a] = union(inherited, r.read.writes[a])
	if len(a.children) == 0 {
		return
	}
	blocks := blockValues(written[a], map[*object]bool{})
	for _, child := range a.children {
		r.distribute(child, childValue(blocks, child), written)
	}
}

// blockValues takes the maps and models out of the lists that hold them.
func blockValues(v value, seen map[*object]bool) value {
	result := v.without(objectAtom)
	for _, o := range v.objects() {
		if !o.isList {
			result = union(result, o.value())
		} else if !seen[o] {
			seen[o] = true
			result = union(result, blockValues(o.rest, seen))
		}
	}
	return result
}

func childValue(blocks value, child *attribute) value {
	result := blocks.only(recursionAtom)
	if blocks.has(stateAtom) {
		result = union(result, stateOf(child))
	}
	for _, o := range blocks.objects() {
		result = union(result, o.fields[child.name], o.rest.without(unknownAtom))
		if o.decoded != nil {
			result = union(result, stateOf(child))
		}
		for _, field := range o.layout {
			if field.argument == child.name {
				result = union(result, o.fields[field.name])
			}
		}
	}
	return result
}

func (r readings) classify(a *attribute, written map[*attribute]value) reading {
	if known, seen := r[a]; seen {
		return known
	}
	r[a] = copiedFromState // It stands if attributes are set from each other.
	switch {
	case a.arguments() != nil || a.parent == nil:
		r[a] = r.classifyBlock(a, written)
	case a.children != nil && blockValues(written[a], map[*object]bool{}).has(objectAtom):
		r[a] = fullyRead // A block with no arguments is reported by being there.
	default:
		r[a] = r.classifyValue(a, written)
	}
	return r[a]
}

func (r readings) classifyBlock(block *attribute, written map[*attribute]value) reading {
	if v := blockValues(written[block], map[*object]bool{}); block.parent != nil && !v.has(objectAtom) && v.has(liveAtom) {
		if whole := r.classifyValue(block, written); whole != fullyRead {
			return whole
		}
		return notFollowed
	}
	var parts []reading
	for _, argument := range block.arguments() {
		parts = append(parts, r.classify(argument, written))
	}
	if len(parts) == 0 {
		return fullyRead
	}
	if least, most := slices.Min(parts), slices.Max(parts); most <= copiedFromState || least == fullyRead {
		return most
	}
	return partlyRead
}

func (r readings) classifyValue(a *attribute, written map[*attribute]value) reading {
	leaves := written[a].leaves()
	result, constants := neverSet, map[string]bool{}
	for _, leaf := range leaves {
		switch {
		case leaf.kind == liveAtom && a.isWithin(leaf.attribute):
			result = max(result, readWhenAsked)
		case leaf.kind == liveAtom || leaf.kind == recursionAtom:
			return fullyRead
		case leaf.kind == stateAtom:
			result = max(result, copiedFromState)
		case leaf.isZero():
			result, constants[""] = max(result, setToConstant), true
		case leaf.kind != chosenAtom:
			result, constants[leaf.text] = max(result, setToConstant), true
		}
	}
	sources := leaves.only(stateAtom)
	if slices.ContainsFunc(sources, func(source atom) bool { return a.isWithin(source.attribute) }) {
		return result
	}
	for _, source := range sources {
		if r.classify(source.attribute, written) == fullyRead {
			return fullyRead
		}
	}
	// Live data chooses between constants.
	if result == setToConstant && (len(constants) > 1 || leaves.has(chosenAtom)) {
		return fullyRead
	}
	return result
}
