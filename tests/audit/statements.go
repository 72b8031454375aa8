package main

import (
	"go/ast"
	"go/token"
	"slices"
)

// A flow says how a statement ends on every path through it.
type flow uint8

const (
	proceeds flow = iota
	breaks
	continues
	returns
)

func (in *interpreter) block(statements []ast.Stmt, s *scope) flow {
	for _, statement := range statements {
		if end := in.exec(statement, s); end != proceeds {
			return end
		}
	}
	return proceeds
}

func (in *interpreter) exec(statement ast.Stmt, s *scope) flow {
	switch statement := statement.(type) {
	case *ast.BlockStmt:
		return in.block(statement.List, s.child())
	case *ast.LabeledStmt:
		return in.exec(statement.Stmt, s)
	case *ast.ExprStmt:
		in.eval(statement.X, s)
	case *ast.DeferStmt:
		in.eval(statement.Call, s)
	case *ast.GoStmt:
		in.eval(statement.Call, s)
	case *ast.DeclStmt:
		in.declare(statement.Decl.(*ast.GenDecl), s)
	case *ast.AssignStmt:
		in.assignment(statement, s)
	case *ast.IncDecStmt:
		in.assign(statement.X, derived(in.eval(statement.X, s)), s)
	case *ast.IfStmt:
		return in.ifStatement(statement, s.child())
	case *ast.SwitchStmt:
		return in.switchStatement(statement, s.child())
	case *ast.TypeSwitchStmt:
		inner := s.child()
		in.exec(statement.Init, inner)
		in.exec(statement.Assign, inner)
		in.anyClause(statement.Body, inner)
	case *ast.SelectStmt:
		in.anyClause(statement.Body, s)
	case *ast.ForStmt:
		inner := s.child()
		in.exec(statement.Init, inner)
		forgetConstants(statement, inner)
		in.maybe(in.eval(statement.Cond, inner), func() { in.exec(statement.Body, inner) })
	case *ast.RangeStmt:
		in.rangeStatement(statement, s)
	case *ast.BranchStmt:
		switch statement.Tok {
		case token.BREAK:
			return breaks
		case token.CONTINUE:
			return continues
		}
	case *ast.ReturnStmt:
		in.returnStatement(statement, s)
		return returns
	}
	return proceeds
}

func (in *interpreter) declare(declaration *ast.GenDecl, s *scope) {
	for _, spec := range declaration.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			values := in.evalAll(spec.Values, len(spec.Names), s)
			for i, name := range spec.Names {
				if len(values) == 0 {
					in.define(s, name.Name, in.module.zero(typeExpr{spec.Type, s.file}))
				} else {
					in.define(s, name.Name, nth(values, i))
				}
			}
		}
	}
}

func (in *interpreter) assignment(statement *ast.AssignStmt, s *scope) {
	values := in.evalAll(statement.Rhs, len(statement.Lhs), s)
	for i, target := range statement.Lhs {
		v := nth(values, i)
		switch statement.Tok {
		case token.DEFINE:
			if name := baseName(target); s.variables[name] == nil {
				in.define(s, name, v)
				continue
			}
		case token.ASSIGN:
		default:
			v = concatenate(in.eval(target, s), v)
		}
		in.assign(target, v, s)
	}
}

func (in *interpreter) assign(target ast.Expr, v value, s *scope) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if found := s.lookup(target.Name); found != nil && found.region == in.branch.region {
			found.value = v
		} else if found != nil {
			found.value = union(found.value, in.stored(v))
		}
	case *ast.SelectorExpr:
		for _, o := range in.eval(target.X, s).objects() {
			in.setField(o, target.Sel.Name, v)
		}
	case *ast.IndexExpr:
		key := in.eval(target.Index, s)
		for _, o := range in.eval(target.X, s).objects() {
			in.store(o, key, v)
		}
	case *ast.StarExpr:
		for _, o := range in.eval(target.X, s).objects() {
			merge(o, v)
		}
	}
}

func (in *interpreter) setField(o *object, name string, v value) {
	if field, _ := o.declaredField(name); field.embedded {
		merge(o, v)
	} else {
		o.add(name, in.storedAs(field.argument, v))
	}
}

func (in *interpreter) store(o *object, key, v value) {
	names := key.texts()
	if o.isList || len(names) == 0 {
		o.rest = union(o.rest, in.stored(v))
		if !o.isList && v.origins() == nil {
			o.rest = union(o.rest, key.origins())
		}
		return
	}
	for _, name := range names {
		o.add(name, in.storedAs(name, v))
	}
}

// merge adds the contents of a value to an object.
func merge(into *object, v value) {
	into.rest = union(into.rest, v.without(objectAtom, blankAtom))
	for _, from := range v.objects() {
		into.rest = union(into.rest, from.rest)
		for _, key := range from.keys() {
			into.add(key, from.fields[key])
		}
	}
}

func (in *interpreter) returnStatement(statement *ast.ReturnStmt, s *scope) {
	current := in.stack[len(in.stack)-1]
	values := in.evalAll(statement.Results, 1, s)
	if len(values) == 0 {
		for _, name := range fieldNames(current.function.signature.Results) {
			values = append(values, in.identifier(name, s))
		}
	}
	for i := range current.results {
		current.results[i] = union(current.results[i], in.stored(nth(values, i)))
	}
}

func (in *interpreter) ifStatement(statement *ast.IfStmt, s *scope) flow {
	in.exec(statement.Init, s)
	holds := in.eval(statement.Cond, s)
	if outcome, known := holds.truth(); known && outcome {
		return in.exec(statement.Body, s)
	} else if known {
		return in.exec(statement.Else, s)
	}
	var thenEnd, elseEnd flow
	in.maybe(holds, func() { thenEnd = in.exec(statement.Body, in.knowingNil(statement, s)) })
	in.maybe(negate(holds), func() { elseEnd = in.exec(statement.Else, s) })
	if thenEnd != proceeds {
		in.branch.required = slices.Concat(in.branch.required, requiredBy(negate(holds)))
	}
	return min(thenEnd, elseEnd)
}

// knowingNil returns the scope for the body of an if. In `if v == nil { return v }`, what is returned is nil.
func (in *interpreter) knowingNil(statement *ast.IfStmt, s *scope) *scope {
	test, ok := statement.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.EQL || !isIdentifier(test.X) || baseName(test.Y) != "nil" || len(statement.Body.List) == 0 {
		return s
	}
	if _, returnsAtOnce := statement.Body.List[0].(*ast.ReturnStmt); returnsAtOnce {
		s = s.child()
		in.define(s, baseName(test.X), blank)
	}
	return s
}

func (in *interpreter) switchStatement(statement *ast.SwitchStmt, s *scope) flow {
	in.exec(statement.Init, s)
	tag := in.eval(statement.Tag, s)
	end := returns
	run := func(holds value, body []ast.Stmt) {
		in.maybe(holds, func() { end = min(end, in.block(body, s.child())) })
	}
	var fallback []ast.Stmt
	tested, matched := derived(tag), false
	for _, clause := range statement.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			fallback = clause.Body
		}
		var possible value
		for _, expr := range clause.List {
			holds := in.eval(expr, s)
			if statement.Tag != nil {
				holds = equal(tag, holds)
			}
			if outcome, known := holds.truth(); !matched && (outcome || !known) {
				possible, matched = union(possible, holds), outcome
			}
		}
		if possible != nil {
			tested = derived(tested, possible)
			run(possible, clause.Body)
		}
	}
	if !matched {
		run(union(condition, tested), fallback)
	}
	if end == breaks {
		return proceeds
	}
	return end
}

// anyClause runs each clause of a type switch or a select.
func (in *interpreter) anyClause(body *ast.BlockStmt, s *scope) {
	for _, clause := range body.List {
		in.maybe(unknown, func() {
			switch clause := clause.(type) {
			case *ast.CaseClause:
				in.block(clause.Body, s.child())
			case *ast.CommClause:
				in.block(clause.Body, s.child())
			}
		})
	}
}

// maxSeparateObjects keeps a loop that adds to its own list from doubling it on every run.
const maxSeparateObjects = 24

// rangeStatement runs the body once for each known key or element, and once for all the others.
func (in *interpreter) rangeStatement(statement *ast.RangeStmt, s *scope) {
	collection := in.eval(statement.X, s)
	forgetConstants(statement.Body, s)
	iterate := func(key, element value) {
		in.maybe(union(condition, element.only(liveAtom)), func() {
			inner := s.child()
			in.define(inner, baseName(statement.Key), key)
			in.define(inner, baseName(statement.Value), element)
			in.exec(statement.Body, inner)
		})
	}
	others := collection.without(objectAtom, blankAtom)
	for _, o := range collection.objects() {
		others = union(others, o.rest)
		for _, key := range o.keys() {
			element := o.fields[key]
			iterate(value{{kind: textAtom, text: key, schemaKey: element.field("Type") != nil}}, element)
		}
	}
	separate := []atomKind{textAtom, functionAtom}
	if len(others.objects()) <= maxSeparateObjects {
		separate = append(separate, objectAtom)
	}
	for _, element := range others.only(separate...) {
		iterate(unknown, value{element})
	}
	if others = others.without(separate...); others != nil {
		iterate(derived(others), others)
	}
}

// forgetConstants makes the variables that a loop assigns uncertain, since its body is not repeated.
func forgetConstants(loop ast.Node, s *scope) {
	forget := func(target ast.Expr) {
		if name, ok := target.(*ast.Ident); ok {
			if found := s.lookup(name.Name); found != nil && !found.value.has(objectAtom) {
				found.value = union(found.value, unknown)
			}
		}
	}
	ast.Inspect(loop, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if node.Tok != token.DEFINE {
				for _, target := range node.Lhs {
					forget(target)
				}
			}
		case *ast.IncDecStmt:
			forget(node.X)
		case ast.Expr:
			return false
		}
		return true
	})
}
