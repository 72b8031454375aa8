package main

import (
	"go/ast"
	"go/token"
)

// data is the handle through which a resource's functions reach the state, in any of the SDKs.
var data = value{{kind: dataAtom}}

func dataField(name string) value {
	switch name {
	case "ResourceData", "ResourceDiff", "State", "Plan", "Config":
		return data
	case "Diagnostics", "Logger":
		return unknown
	}
	return live
}

func (in *interpreter) dataMethod(site callSite) []value {
	name := site.name
	if site.argument(0).has(contextAtom) {
		site.arguments = site.arguments[1:]
		switch name {
		case "Get":
			name = "Decode"
		case "Set":
			name = "Encode"
		}
	}
	first := site.argument(0)
	switch name {
	case "Get", "GetChange", "GetRawConfigAt":
		return []value{in.get(first, site.Pos())}
	case "GetOk", "GetOkExists":
		v := in.get(first, site.Pos())
		return []value{v, isSet(v, setIfTrueAtom)}
	case "GetAttribute":
		if address, ok := site.Args[len(site.Args)-1].(*ast.UnaryExpr); ok {
			in.assign(address.X, in.get(first, site.Pos()), site.scope)
		}
	case "GetRawConfig", "GetRawState", "GetRawPlan":
		return []value{stateOf(in.schema)}
	case "HasChange", "HasChanges":
		for _, key := range union(site.arguments...).leaves().only(textAtom) {
			// A loop over the whole schema says nothing about any one attribute.
			if !key.schemaKey {
				in.trace.checks[in.schema.descend(key.text)] = site.Pos()
			}
		}
	case "Set", "SetAttribute":
		in.write(first, site.argument(1), site.Pos())
	case "Decode":
		for _, model := range first.objects() {
			model.decoded = in.schema
		}
	case "Encode":
		in.trace.writes[in.schema] = union(in.trace.writes[in.schema], first)
	case "Id":
		return []value{live}
	}
	return []value{unknown}
}

func (in *interpreter) get(key value, at token.Pos) value {
	var result value
	for _, path := range key.texts() {
		result = union(result, in.use(in.schema.descend(path), at))
	}
	if result == nil {
		return stateOf(in.schema)
	}
	return result
}

func (in *interpreter) write(key, v value, at token.Pos) {
	if key.has(liveAtom) && v.origins().has(liveAtom) {
		in.trace.unknownKey = at
		for _, target := range in.schema.children {
			in.trace.writes[target] = union(in.trace.writes[target], live)
		}
	}
	for _, path := range key.texts() {
		if target := in.schema.descend(path); target != in.schema {
			in.trace.writes[target] = union(in.trace.writes[target], in.storedAs(target.name, v))
		}
	}
}
