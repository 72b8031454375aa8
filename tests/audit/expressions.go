package main

import (
	"go/ast"
	"go/token"
	"regexp"
)

// maxTexts bounds the number of strings that one concatenation may stand for.
const maxTexts = 64

func (in *interpreter) eval(expr ast.Expr, s *scope) value {
	if in.steps++; in.steps > maxSteps {
		panic(tooLong{})
	}
	switch expr := expr.(type) {
	case *ast.BasicLit:
		if expr.Kind == token.STRING {
			return text(unquote(expr))
		}
		return value{{kind: literalAtom, text: expr.Value}}
	case *ast.Ident:
		return in.identifier(expr.Name, s)
	case *ast.ParenExpr:
		return in.eval(expr.X, s)
	case *ast.StarExpr:
		return in.eval(expr.X, s)
	case *ast.TypeAssertExpr:
		return in.eval(expr.X, s)
	case *ast.SliceExpr:
		return in.eval(expr.X, s)
	case *ast.IndexListExpr:
		return in.eval(expr.X, s)
	case *ast.IndexExpr:
		return in.index(in.eval(expr.X, s), in.eval(expr.Index, s), expr.Pos())
	case *ast.SelectorExpr:
		if importPath := s.importPath(expr.X); importPath != "" {
			return in.member(in.module.imported(importPath), expr.Sel.Name)
		}
		return in.selectField(in.eval(expr.X, s), expr.Sel.Name, expr.Pos())
	case *ast.UnaryExpr:
		if expr.Op == token.NOT {
			return negate(in.eval(expr.X, s))
		}
		return in.eval(expr.X, s)
	case *ast.BinaryExpr:
		return in.binary(expr, s)
	case *ast.FuncLit:
		return (&function{signature: expr.Type, body: expr.Body, file: s.file, scope: s}).value()
	case *ast.CompositeLit:
		return in.composite(expr, typeExpr{}, s)
	case *ast.CallExpr:
		return nth(in.call(expr, s), 0)
	}
	return unknown
}

// evalAll evaluates the right side of an assignment to a number of targets.
func (in *interpreter) evalAll(exprs []ast.Expr, targets int, s *scope) []value {
	if len(exprs) == 1 {
		switch expr := ast.Unparen(exprs[0]).(type) {
		case *ast.CallExpr:
			return in.call(expr, s)
		case *ast.IndexExpr:
			if targets == 2 {
				collection, key := in.eval(expr.X, s), in.eval(expr.Index, s)
				found := in.index(collection, key, expr.Pos())
				return []value{found, hasKey(collection, key, found)}
			}
		case *ast.TypeAssertExpr:
			v := in.eval(expr, s)
			return []value{v, union(condition, v.origins())}
		}
	}
	values := make([]value, len(exprs))
	for i, expr := range exprs {
		values[i] = in.eval(expr, s)
	}
	return values
}

func hasKey(collection, key, found value) value {
	if len(collection) == 1 && collection.has(objectAtom) && len(key) == 1 && key.has(textAtom) {
		if o := collection[0].object; o.rest == nil && o.fields[key[0].text] == nil {
			return boolean(false)
		}
	}
	return isSet(found, setIfTrueAtom)
}

// nth returns one of a call's results. An external function's single value stands for all of them.
func nth(values []value, i int) value {
	if len(values) == 0 {
		return unknown
	}
	return values[min(i, len(values)-1)]
}

// importPath returns the path of the package that an expression names, if it names one.
func (s *scope) importPath(expr ast.Expr) string {
	if name, ok := expr.(*ast.Ident); ok && s.lookup(name.Name) == nil {
		return s.file.imports[name.Name]
	}
	return ""
}

func (in *interpreter) identifier(name string, s *scope) value {
	if found := s.lookup(name); found != nil {
		return found.value
	}
	switch name {
	case "nil":
		return blank
	case "true", "false":
		return boolean(name == "true")
	}
	return in.member(s.file.pkg, name)
}

// member returns a package's function, constant or variable. An external package is nil.
func (in *interpreter) member(pkg *goPackage, name string) value {
	if pkg != nil && pkg.functions[name] != nil {
		return pkg.functions[name].value()
	}
	if pkg == nil || pkg.globals[name] == nil {
		return value{{kind: unknownAtom, text: name}}
	}
	declared := pkg.globals[name]
	if _, seen := in.globals[declared]; !seen {
		in.globals[declared] = unknown // An initializer may refer to its own variable through a function.
		in.globals[declared] = in.eval(declared.initializer, &scope{file: declared.file})
	}
	return in.globals[declared]
}

func (in *interpreter) index(collection, key value, at token.Pos) value {
	names := key.texts()
	var result value
	for _, a := range collection {
		switch {
		case a.kind == stateAtom && len(names) > 0:
			for _, name := range names {
				result = union(result, in.use(a.attribute.descend(name), at))
			}
		case a.kind == objectAtom && len(names) > 0 && !a.object.isList:
			for _, name := range names {
				result = union(result, a.object.fields[name], a.object.rest)
			}
		case a.kind == objectAtom:
			// An entry of a table of constants depends on the key that chose it.
			result = union(result, value{a}.elements())
			if !a.object.isList && result.only(objectAtom, stateAtom) == nil {
				result = union(result, derived(key))
			}
		case a.kind != textAtom:
			result = union(result, value{a})
		}
	}
	if result == nil {
		return blank
	}
	return result
}

func (in *interpreter) selectField(from value, name string, at token.Pos) value {
	var result value
	for _, a := range from {
		switch a.kind {
		case objectAtom:
			result = union(result, in.objectField(a.object, name, at))
		case stateAtom:
			result = union(result, in.use(in.modelField(a.attribute, name), at))
		case dataAtom:
			result = union(result, dataField(name))
		case liveAtom, unknownAtom, recursionAtom:
			result = union(result, value{a})
		}
	}
	if result == nil {
		return unknown
	}
	return result
}

func (in *interpreter) objectField(o *object, name string, at token.Pos) value {
	field, declared := o.declaredField(name)
	switch {
	case field.embedded:
		return o.value()
	case field.argument != "" && o.decoded != nil:
		return union(o.fields[name], in.use(o.decoded.descend(field.argument), at))
	case o.fields[name] != nil:
		return union(o.fields[name], o.rest)
	case !declared:
		if method := in.module.method(o, name); method != nil {
			return method.value()
		}
	default:
		_, isStruct := in.module.underlying(field.typ).expr.(*ast.StructType)
		if _, isPointer := field.typ.expr.(*ast.StarExpr); isStruct && !isPointer {
			nested := in.module.newObject(field.typ)
			nested.rest = o.rest
			o.add(name, nested.value())
			return nested.value()
		}
	}
	return union(blank, o.rest)
}

// modelField returns the attribute that a field of a block's model stands for, or else the block.
func (in *interpreter) modelField(block *attribute, name string) *attribute {
	for _, argument := range in.module.argumentNames[name] {
		if child := block.children[argument]; child != nil {
			return child
		}
	}
	return block
}

func (in *interpreter) binary(expr *ast.BinaryExpr, s *scope) value {
	if expr.Op == token.LAND || expr.Op == token.LOR {
		return in.logical(expr, s)
	}
	left, right := in.eval(expr.X, s), in.eval(expr.Y, s)
	switch expr.Op {
	case token.ADD:
		return concatenate(left, right)
	case token.EQL:
		return equal(left, right)
	case token.NEQ, token.GTR:
		return negate(equal(left, right))
	case token.LSS, token.LEQ, token.GEQ:
		return union(condition, derived(left, right))
	}
	return derived(left, right)
}

func concatenate(left, right value) value {
	var result value
	for _, prefix := range left.texts() {
		for _, suffix := range right.texts() {
			if len(result) < maxTexts {
				result = union(result, text(prefix+suffix))
			}
		}
	}
	if result == nil || union(left, right).without(textAtom) != nil {
		return union(result, derived(left, right))
	}
	return result
}

// irrelevantField matches the fields of a schema that say nothing about Read or Update, and are slow to evaluate.
var irrelevantField = regexp.MustCompile(`^(Validat(e(Diag)?Func|ors)|CustomizeDiff|StateUpgraders|DiffSuppressFunc)$`)

// composite evaluates a literal. One that is nested in another may leave out its type, which is then implied.
func (in *interpreter) composite(literal *ast.CompositeLit, implied typeExpr, s *scope) value {
	typ := implied
	if literal.Type != nil {
		typ = typeExpr{literal.Type, s.file}
	}
	o, elementType := in.module.newObject(typ), in.module.elementType(typ)
	element := func(expr ast.Expr) value {
		if nested, ok := expr.(*ast.CompositeLit); ok {
			return in.composite(nested, elementType, s)
		}
		return in.eval(expr, s)
	}
	for i, entry := range literal.Elts {
		pair, keyed := entry.(*ast.KeyValueExpr)
		switch {
		case !keyed && i < len(o.layout):
			o.add(o.layout[i].name, element(entry))
		case !keyed:
			o.rest = union(o.rest, element(entry))
		case elementType.expr != nil || !isIdentifier(pair.Key):
			in.store(o, in.eval(pair.Key, s), element(pair.Value))
		case !irrelevantField.MatchString(baseName(pair.Key)):
			in.setField(o, baseName(pair.Key), element(pair.Value))
		}
	}
	return o.value()
}

func isIdentifier(expr ast.Expr) bool {
	_, ok := expr.(*ast.Ident)
	return ok
}
