package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
)

const maxCallDepth = 60

// A callSite is a call whose arguments have been evaluated.
type callSite struct {
	*ast.CallExpr
	scope     *scope
	name      string
	arguments []value
}

func (c callSite) argument(i int) value {
	if i < 0 || i >= len(c.arguments) {
		return nil
	}
	return c.arguments[i]
}

func (in *interpreter) call(expr *ast.CallExpr, s *scope) []value {
	site := callSite{expr, s, baseName(expr.Fun), in.evalAll(expr.Args, 1, s)}
	if in.isConversion(expr.Fun, s) {
		return []value{in.convert(site.argument(0), typeExpr{expr.Fun, s.file})}
	}
	pkg := s.file.pkg.name
	switch callee := bare(expr.Fun).(type) {
	case *ast.SelectorExpr:
		importPath := s.importPath(callee.X)
		if importPath == "" {
			return in.callMethod(in.eval(callee.X, s), site)
		}
		pkg = path.Base(importPath)
	case *ast.Ident:
		if _, isBuiltin := types.Universe.Lookup(site.name).(*types.Builtin); isBuiltin && s.lookup(site.name) == nil {
			return []value{in.builtin(site)}
		}
	}
	if result, modelled := in.libraryFunction(pkg, site); modelled {
		return []value{result}
	}
	callee := in.eval(expr.Fun, s)
	if callee.has(functionAtom) {
		return in.invokeAll(callee, site)
	}
	return []value{in.external(callee.origins(), site)}
}

func (in *interpreter) isConversion(callee ast.Expr, s *scope) bool {
	switch callee := bare(callee).(type) {
	case *ast.ArrayType, *ast.MapType, *ast.InterfaceType:
		return true
	case *ast.Ident:
		_, isBasic := types.Universe.Lookup(callee.Name).(*types.TypeName)
		return s.lookup(callee.Name) == nil && (isBasic || s.file.pkg.types[callee.Name] != nil)
	case *ast.SelectorExpr:
		return s.importPath(callee.X) != "" && in.module.named(typeExpr{callee, s.file}) != nil
	}
	return false
}

// convert gives a value the methods of one of the module's types.
func (in *interpreter) convert(v value, typ typeExpr) value {
	if in.module.named(typ) == nil || !v.has(objectAtom) {
		return v
	}
	converted := in.module.newObject(typ)
	merge(converted, v)
	return converted.value()
}

func (in *interpreter) callMethod(receiver value, site callSite) []value {
	if receiver.has(dataAtom) {
		return in.dataMethod(site)
	}
	var methods, others value
	for _, a := range receiver {
		var found value
		if a.kind == objectAtom {
			found = in.objectField(a.object, site.name, site.Pos()).only(functionAtom)
		}
		if methods = union(methods, found); found == nil && a.kind != blankAtom {
			others = append(others, a)
		}
	}
	if methods == nil {
		return []value{in.externalMethod(others, site)}
	}
	results := in.invokeAll(methods, site)
	for i := range results {
		results[i] = union(results[i], others.origins())
	}
	return results
}

func (in *interpreter) invokeAll(callee value, site callSite) []value {
	var results []value
	for _, a := range callee.only(functionAtom) {
		for i, result := range in.invoke(a.function, site.arguments, site.Ellipsis.IsValid()) {
			if i == len(results) {
				results = append(results, nil)
			}
			results[i] = union(results[i], result)
		}
	}
	return results
}

// invoke runs a function of the module. With spread, the last argument is the whole variadic slice.
func (in *interpreter) invoke(f *function, arguments []value, spread bool) []value {
	if slices.Contains(in.skipped, f.body) {
		return nil
	}
	// A helper that takes a function, such as one that retries, may run inside itself without being recursive.
	running := slices.ContainsFunc(in.stack, func(caller *frame) bool { return caller.function.body == f.body && caller.function.scope == f.scope })
	if running && !union(arguments...).has(functionAtom) || len(in.stack) > maxCallDepth {
		return []value{{{kind: recursionAtom}}}
	}
	outer := in.branch
	in.regions++
	in.branch.region, in.branch.onLive = in.regions, false
	current := &frame{function: f, results: make([]value, f.signature.Results.NumFields())}
	in.stack = append(in.stack, current)
	in.block(f.body.List, in.bind(f, arguments, spread))
	in.stack, in.branch = in.stack[:len(in.stack)-1], outer
	return current.results
}

func (in *interpreter) bind(f *function, arguments []value, spread bool) *scope {
	s := &scope{parent: f.scope, file: f.file}
	in.define(s, f.receiverName, f.receiver)
	parameterTypes := fieldTypes(f.signature.Params)
	for i, name := range fieldNames(f.signature.Params) {
		if _, variadic := parameterTypes[i].(*ast.Ellipsis); variadic && !spread {
			in.define(s, name, listOf(union(arguments[min(i, len(arguments)):]...)))
		} else {
			in.define(s, name, nth(arguments, i))
		}
	}
	resultTypes := fieldTypes(f.signature.Results)
	for i, name := range fieldNames(f.signature.Results) {
		in.define(s, name, in.module.zero(typeExpr{resultTypes[i], f.file}))
	}
	return s
}

// fieldNames returns the names of a function's parameters or results, if they have names.
func fieldNames(list *ast.FieldList) []string {
	var names []string
	if list != nil {
		for _, field := range list.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// fieldTypes returns the type of each of a function's parameters or results.
func fieldTypes(list *ast.FieldList) []ast.Expr {
	var exprs []ast.Expr
	if list != nil {
		for _, field := range list.List {
			exprs = append(exprs, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
		}
	}
	return exprs
}

func (in *interpreter) builtin(site callSite) value {
	switch site.name {
	case "append":
		added := union(site.arguments[1:]...)
		if site.Ellipsis.IsValid() {
			added = added.elements()
		}
		return listOf(union(site.argument(0).elements(), in.stored(added)))
	case "new":
		return in.module.zero(typeExpr{site.Args[0], site.scope.file})
	case "make":
		typ := typeExpr{site.Args[0], site.scope.file}
		made := in.module.newObject(typ)
		if length := site.argument(1); made.isList && len(length) > 0 && !length[0].isZero() {
			made.rest = union(in.module.zero(in.module.elementType(typ)))
		}
		return made.value()
	case "copy":
		for _, o := range site.argument(0).objects() {
			merge(o, site.argument(1))
		}
	case "delete":
		if keys := site.argument(1); len(keys) == 1 && keys.has(textAtom) && !in.branch.onLive && in.branch.required == nil {
			for _, o := range site.argument(0).objects() {
				delete(o.fields, keys[0].text)
			}
		}
	}
	return derived(site.arguments...)
}

// external stands for a function outside the module. It calls the functions that it is given, fills what it
// is given the address of, and returns something made of its arguments.
func (in *interpreter) external(receiver value, site callSite) value {
	given := union(site.arguments...)
	result := union(value{{kind: unknownAtom, text: site.name}}, receiver, in.callBack(given))
	if receiver.has(liveAtom) {
		result = result.without(stateAtom)
	} else {
		result = union(result, given.only(liveAtom, stateAtom, recursionAtom, objectAtom))
	}
	for _, argument := range site.Args {
		if address, ok := argument.(*ast.UnaryExpr); ok && address.Op == token.AND && isIdentifier(address.X) {
			in.fill(address.X, union(unknown, result.without(objectAtom)), site.scope)
		}
	}
	return result
}

// fill stores a value through a pointer to a variable.
func (in *interpreter) fill(target ast.Expr, v value, s *scope) {
	if address, ok := target.(*ast.UnaryExpr); ok {
		target = address.X
	}
	current := in.eval(target, s)
	for _, o := range current.objects() {
		o.rest = union(o.rest, v)
	}
	if !current.has(objectAtom) {
		in.assign(target, union(current, v), s)
	}
}

// callBack runs the functions among the arguments of an external call, and returns their first results.
func (in *interpreter) callBack(given value) value {
	var result value
	argument := union(live, given.only(objectAtom).elements())
	for _, a := range given.only(functionAtom) {
		in.maybe(unknown, func() { result = union(result, nth(in.invoke(a.function, []value{argument}, false), 0)) })
	}
	return result
}

func (in *interpreter) externalMethod(receiver value, site callSite) value {
	switch site.name {
	case "IsNull", "IsZero":
		return isSet(receiver, setIfFalseAtom)
	case "GetAttr":
		return in.index(receiver, site.argument(0), site.Pos())
	case "AtName":
		return concatenate(receiver, concatenate(text("."), site.argument(0)))
	case "AtListIndex", "IndexInt":
		return receiver
	}
	result := receiver.only(liveAtom, stateAtom, recursionAtom)
	for _, o := range receiver.objects() {
		given := union(site.arguments...)
		switch {
		case o.isList && site.name == "Add":
			o.rest = union(o.rest, given)
		case o.isList:
			result = union(result, o.value())
		default:
			// It may be a buffer that keeps its arguments, or a waiter that calls one of its fields.
			o.rest = union(o.rest, given.origins())
			result = union(result, o.value().origins(), in.callBack(o.value().elements().only(functionAtom)))
		}
	}
	return in.external(result, site)
}
