package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A registration is a place in the source that names a resource type.
type registration struct {
	name  string
	place string
	// define evaluates the resource's definition. It is nil for a type that was found only in the provider's manual.
	define func(*interpreter) value
	// tagsAreRead says that the provider reads the tags outside the resource's own Read.
	tagsAreRead bool
}

var (
	skippedFolder  = regexp.MustCompile(`^(\..*|vendor|testdata|examples|website|tools|skaff|scripts|acctest|acceptance|generate)$`)
	dataSourceList = regexp.MustCompile(`(?i)datasource(s|sMap|Map|Registry)$`)
	annotation     = regexp.MustCompile(`@(SDK|Framework)Resource(?:\("(\w+))?`)
)

// registrations finds the resource types that match the patterns.
func (m *module) registrations(wanted patterns) ([]registration, error) {
	byName := map[string]registration{}
	err := filepath.WalkDir(m.root, func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if folder != m.root && skippedFolder.MatchString(entry.Name()) {
			return filepath.SkipDir
		}
		relative, err := filepath.Rel(m.root, folder)
		if err != nil || !m.mayDefine(folder, wanted) {
			return err
		}
		for _, found := range m.registrationsIn(m.load(filepath.ToSlash(relative))) {
			if _, seen := byName[found.name]; !seen && wanted.match(found.name) {
				byName[found.name] = found
			}
		}
		return nil
	})
	for name, page := range m.documented() {
		// A manual may also describe types of another edition, whose names are nowhere in the code.
		if _, seen := byName[name]; !seen && wanted.match(name) && m.mentioned[name] {
			byName[name] = registration{name: name, place: page}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b registration) int { return strings.Compare(a.name, b.name) }), err
}

// documented returns the page of each resource type in the provider's manual, to show up any that the search misses.
func (m *module) documented() map[string]string {
	heading := regexp.MustCompile(`(?m)^# (?:Resource: )?(` + m.provider + `_\w+)(?: \(Resource\))?\s*$`)
	pages := map[string]string{}
	for _, folder := range []string{"website/docs/r", "docs/resources"} {
		entries, _ := os.ReadDir(filepath.Join(m.root, folder)) // A provider has at most one of the two.
		for _, entry := range entries {
			page := folder + "/" + entry.Name()
			content, _ := os.ReadFile(filepath.Join(m.root, page))
			if match := heading.FindSubmatch(bytes.ReplaceAll(content, []byte(`\`), nil)); match != nil {
				pages[string(match[1])] = page
			}
		}
	}
	return pages
}

// mayDefine saves parsing a folder whose text has no name that the patterns could match.
func (m *module) mayDefine(folder string, wanted patterns) bool {
	// A name may be put together from the provider's prefix and the rest.
	signs := []string{m.provider + `_" +`}
	for _, pattern := range wanted {
		start, _, _ := strings.Cut(strings.TrimPrefix(pattern, m.provider+"_"), "*")
		firstWord, _, _ := strings.Cut(start, "_")
		signs = append(signs, m.provider+"_"+firstWord, `+ "_`+firstWord)
	}
	return slices.ContainsFunc(sourceFiles(folder), func(name string) bool {
		source, err := os.ReadFile(name)
		return err != nil || slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(source, []byte(sign)) })
	})
}

func (m *module) registrationsIn(pkg *goPackage) []registration {
	if pkg == nil {
		return nil
	}
	var found []registration
	for _, file := range pkg.files {
		found = append(found, m.annotated(file)...)
		found = append(found, m.listed(file)...)
	}
	for _, name := range slices.Sorted(maps.Keys(pkg.types)) {
		declared := pkg.types[name]
		if declared.definition.expr == nil || declared.methods["ResourceType"] == nil && declared.methods["Metadata"] == nil {
			continue
		}
		define := func(*interpreter) value {
			return m.newObject(typeExpr{ast.NewIdent(name), declared.definition.file}).value()
		}
		in := newInterpreter(m)
		if receiver := define(in); m.method(receiver[0].object, "Create") != nil {
			// A wrapper that serves many types has no name of its own.
			if typeName := in.typeName(receiver); typeName != "" {
				found = append(found, registration{name: typeName, place: m.position(declared.definition.expr.Pos()), define: define})
			}
		}
	}
	return found
}

// annotated finds the functions that a comment registers, as in the AWS provider.
func (m *module) annotated(file *goFile) []registration {
	var found []registration
	for _, declaration := range file.syntax.Decls {
		factory, ok := declaration.(*ast.FuncDecl)
		if !ok || factory.Recv != nil {
			continue
		}
		comment := factory.Doc.Text()
		define := func(in *interpreter) value {
			return nth(in.invoke(file.pkg.functions[factory.Name.Name], nil, false), 0)
		}
		for _, match := range annotation.FindAllStringSubmatch(comment, -1) {
			name := match[2]
			if name == "" {
				in := newInterpreter(m)
				name = in.typeName(define(in))
			}
			if name == "" {
				name = m.provider + "_" + factory.Name.Name
			}
			found = append(found, registration{name, m.position(factory.Pos()), define, strings.Contains(comment, "@Tags(identifierAttribute")})
		}
	}
	return found
}

// listed finds the entries of maps from type names to resources, and of Google's registry.
func (m *module) listed(file *goFile) []registration {
	var found []registration
	add := func(key, definition ast.Expr) {
		name := constantText(key, file)
		if !strings.HasPrefix(name, m.provider+"_") {
			return
		}
		if description, ok := definition.(*ast.CompositeLit); ok {
			definition = keyedElement(description, "Resource")
		}
		if factory, ok := definition.(*ast.Ident); ok && file.pkg.functions[factory.Name] != nil {
			definition = &ast.CallExpr{Fun: factory}
		}
		if call, ok := definition.(*ast.CallExpr); ok && m.makesResource(call, file) {
			define := func(in *interpreter) value { return in.eval(call, &scope{file: file}) }
			found = append(found, registration{name: name, place: m.position(m.definitionOf(call, file)), define: define})
		}
	}
	ast.Inspect(file.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BasicLit:
			if strings.HasPrefix(node.Value, `"`+m.provider+"_") {
				m.mentioned[unquote(node)] = true
			}
		case *ast.KeyValueExpr:
			add(node.Key, node.Value)
		case *ast.AssignStmt:
			if entry, ok := node.Lhs[0].(*ast.IndexExpr); ok {
				add(entry.Index, node.Rhs[0])
			}
		case *ast.CompositeLit:
			if strings.HasSuffix(baseName(keyedElement(node, "Type")), "Resource") {
				add(keyedElement(node, "Name"), keyedElement(node, "Schema"))
			}
		}
		return !holdsDataSources(node)
	})
	return found
}

// constantText returns the value of a string literal, or of a constant of the file's package.
func constantText(expr ast.Expr, file *goFile) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return unquote(expr)
	case *ast.BinaryExpr:
		return constantText(expr.X, file) + constantText(expr.Y, file)
	case *ast.Ident:
		if declared := file.pkg.globals[expr.Name]; declared != nil {
			return constantText(declared.initializer, declared.file)
		}
	}
	return ""
}

// makesResource tells a resource's factory from a function that fills an argument with a name like a type's.
func (m *module) makesResource(call *ast.CallExpr, file *goFile) bool {
	for _, a := range newInterpreter(m).eval(call.Fun, &scope{file: file}).only(functionAtom) {
		results := fieldTypes(a.function.signature.Results)
		return len(results) > 0 && baseName(results[0]) == "Resource"
	}
	return strings.Contains(strings.ToLower(baseName(call.Fun)), "resource")
}

// holdsDataSources says whether a node is a function, field or variable whose name says that it lists data sources.
func holdsDataSources(node ast.Node) bool {
	var name ast.Expr
	switch node := node.(type) {
	case *ast.FuncDecl:
		name = node.Name
	case *ast.KeyValueExpr:
		name = node.Key
	case *ast.ValueSpec:
		name = node.Names[0]
	}
	return dataSourceList.MatchString(baseName(name))
}

// definitionOf returns where the function that a registration calls is declared, looking through wrappers.
func (m *module) definitionOf(call *ast.CallExpr, file *goFile) token.Pos {
	if len(call.Args) == 1 {
		if wrapped, ok := call.Args[0].(*ast.CallExpr); ok {
			return m.definitionOf(wrapped, file)
		}
	}
	if declared := file.pkg.functions[baseName(call.Fun)]; declared != nil {
		return declared.body.Pos()
	}
	return call.Pos()
}

func keyedElement(literal *ast.CompositeLit, key string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && baseName(pair.Key) == key {
			return pair.Value
		}
	}
	return nil
}
