package main

import "go/ast"

// maxEmbedding bounds the search through named and embedded types, which may refer to themselves.
const maxEmbedding = 6

// named returns the module's declaration of a type, or nil.
func (m *module) named(t typeExpr) *namedType {
	switch expr := bare(t.expr).(type) {
	case *ast.Ident:
		return t.file.pkg.types[expr.Name]
	case *ast.SelectorExpr:
		if pkg := m.imported(t.file.imports[baseName(expr.X)]); pkg != nil {
			return pkg.types[expr.Sel.Name]
		}
	}
	return nil
}

// underlying follows the module's type names to a struct, map, slice or external type.
func (m *module) underlying(t typeExpr) typeExpr {
	for range maxEmbedding {
		declared := m.named(t)
		if declared == nil || declared.definition.expr == nil {
			break
		}
		t = declared.definition
	}
	return typeExpr{bare(t.expr), t.file}
}

// A structField is a field of a struct, or of a struct that it embeds.
type structField struct {
	name     string
	argument string
	typ      typeExpr
	embedded bool
}

func (m *module) structFields(t typeExpr) []structField {
	if _, known := m.layouts[t]; !known {
		m.layouts[t] = m.appendFields(nil, t, maxEmbedding)
	}
	return m.layouts[t]
}

func (m *module) appendFields(fields []structField, t typeExpr, depth int) []structField {
	t = m.underlying(t)
	structure, ok := t.expr.(*ast.StructType)
	if !ok || depth == 0 {
		return fields
	}
	for _, field := range structure.Fields.List {
		typ := typeExpr{field.Type, t.file}
		for _, name := range field.Names {
			fields = append(fields, structField{name: name.Name, argument: argumentTag(field), typ: typ})
		}
		if len(field.Names) == 0 {
			fields = append(fields, structField{name: baseName(field.Type), typ: typ, embedded: true})
			fields = m.appendFields(fields, typ, depth-1)
		}
	}
	return fields
}

// method finds a method of an object's type or of a type that it embeds, and binds it to the object.
func (m *module) method(receiver *object, name string) *function {
	bound := func(t typeExpr) *function {
		declared := m.named(t)
		if declared == nil || declared.methods[name] == nil {
			return nil
		}
		method := *declared.methods[name]
		method.receiver = receiver.value()
		return &method
	}
	if own := bound(receiver.typ); own != nil {
		return own
	}
	for _, field := range receiver.layout {
		if field.embedded {
			if promoted := bound(field.typ); promoted != nil {
				return promoted
			}
		}
	}
	return nil
}

func (m *module) newObject(t typeExpr) *object {
	underlying := m.underlying(t).expr
	_, isSlice := underlying.(*ast.ArrayType)
	return &object{typ: t, layout: m.structFields(t), isList: isSlice || baseName(underlying) == "Set"}
}

// zero returns the value of a variable that is declared without one.
func (m *module) zero(t typeExpr) value {
	switch m.underlying(t).expr.(type) {
	case *ast.StructType, *ast.SelectorExpr, *ast.MapType:
		return m.newObject(t).value()
	}
	return blank
}

// elementType returns the type of the elements of a slice or map type.
func (m *module) elementType(t typeExpr) typeExpr {
	t = m.underlying(t)
	switch expr := t.expr.(type) {
	case *ast.ArrayType:
		return typeExpr{expr.Elt, t.file}
	case *ast.MapType:
		return typeExpr{expr.Value, t.file}
	}
	return typeExpr{}
}
