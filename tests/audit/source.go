package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A module is a provider's source folder. Its packages are parsed on first use.
type module struct {
	root     string
	path     string
	provider string // The prefix of its resource types, such as "aws".
	fileSet  *token.FileSet
	packages map[string]*goPackage
	// argumentNames gives the arguments that model fields of each Go name stand for.
	argumentNames map[string][]string
	layouts       map[typeExpr][]structField
	// mentioned holds the string literals that look like type names.
	mentioned    map[string]bool
	syntaxErrors []error
}

type goPackage struct {
	name      string
	files     []*goFile
	functions map[string]*function
	globals   map[string]*global
	types     map[string]*namedType
}

type goFile struct {
	syntax  *ast.File
	pkg     *goPackage
	imports map[string]string // Import paths by local name.
}

// A global is a constant or variable of a package. Its initializer may be nil.
type global struct {
	initializer ast.Expr
	file        *goFile
}

type namedType struct {
	definition typeExpr
	methods    map[string]*function
}

// A typeExpr is a type as written, with the file that gives its names their meaning.
type typeExpr struct {
	expr ast.Expr
	file *goFile
}

// A function is a declaration, a method with its receiver, or a closure with its scope.
type function struct {
	signature    *ast.FuncType
	body         *ast.BlockStmt
	file         *goFile
	receiverName string
	receiver     value
	scope        *scope
}

var (
	moduleLine   = regexp.MustCompile(`(?m)^module\s+(\S+)`)
	providerName = regexp.MustCompile(`terraform-provider-([a-z0-9]+)`)
	majorVersion = regexp.MustCompile(`/v\d+$`)
)

func openModule(root string) (*module, error) {
	manifest, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, fmt.Errorf("%s is not a provider's source folder: %w", root, err)
	}
	line := moduleLine.FindSubmatch(manifest)
	if line == nil || !providerName.Match(line[1]) {
		return nil, fmt.Errorf("%s/go.mod names no module terraform-provider-NAME", root)
	}
	return &module{
		root:          filepath.Clean(root),
		path:          string(line[1]),
		provider:      string(providerName.FindSubmatch(line[1])[1]),
		fileSet:       token.NewFileSet(),
		packages:      map[string]*goPackage{},
		argumentNames: map[string][]string{},
		mentioned:     map[string]bool{},
		layouts:       map[typeExpr][]structField{},
	}, nil
}

// imported returns the package of an import path, or nil if it is outside the module.
func (m *module) imported(importPath string) *goPackage {
	folder, inside := strings.CutPrefix(importPath, m.path+"/")
	if !inside {
		return nil
	}
	return m.load(folder)
}

func (m *module) load(folder string) *goPackage {
	if pkg, loaded := m.packages[folder]; loaded {
		return pkg
	}
	pkg := &goPackage{
		functions: map[string]*function{},
		globals:   map[string]*global{},
		types:     map[string]*namedType{},
	}
	for _, name := range sourceFiles(filepath.Join(m.root, folder)) {
		syntax, err := parser.ParseFile(m.fileSet, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			m.syntaxErrors = append(m.syntaxErrors, err)
		} else if syntax.Name.Name != "main" {
			m.declare(pkg, syntax)
		}
	}
	if len(pkg.files) == 0 {
		pkg = nil
	}
	m.packages[folder] = pkg
	return pkg
}

func sourceFiles(folder string) []string {
	entries, _ := os.ReadDir(folder) // A package that the folder lacks is treated as external.
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			names = append(names, filepath.Join(folder, name))
		}
	}
	return names
}

func (m *module) declare(pkg *goPackage, syntax *ast.File) {
	file := &goFile{syntax: syntax, pkg: pkg, imports: map[string]string{}}
	pkg.name = syntax.Name.Name
	pkg.files = append(pkg.files, file)
	for _, spec := range syntax.Imports {
		importPath := unquote(spec.Path)
		name := path.Base(majorVersion.ReplaceAllString(importPath, ""))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		file.imports[name] = importPath
	}
	for _, declaration := range syntax.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			file.declareFunction(declaration)
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				m.declareSpec(file, spec)
			}
		}
	}
}

func (f *goFile) declareFunction(declaration *ast.FuncDecl) {
	if declaration.Body == nil {
		return
	}
	declared := &function{signature: declaration.Type, body: declaration.Body, file: f}
	if declaration.Recv == nil {
		f.pkg.functions[declaration.Name.Name] = declared
		return
	}
	receiver := declaration.Recv.List[0]
	if len(receiver.Names) > 0 {
		declared.receiverName = receiver.Names[0].Name
	}
	f.pkg.typeNamed(baseName(receiver.Type)).methods[declaration.Name.Name] = declared
}

func (m *module) declareSpec(file *goFile, spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for i, name := range spec.Names {
			declared := &global{file: file}
			if i < len(spec.Values) {
				declared.initializer = spec.Values[i]
			}
			file.pkg.globals[name.Name] = declared
		}
	case *ast.TypeSpec:
		file.pkg.typeNamed(spec.Name.Name).definition = typeExpr{spec.Type, file}
		if structure, ok := spec.Type.(*ast.StructType); ok {
			m.indexModelFields(structure)
		}
	}
}

func (m *module) indexModelFields(structure *ast.StructType) {
	for _, field := range structure.Fields.List {
		if argument := argumentTag(field); argument != "" && len(field.Names) > 0 {
			name := field.Names[0].Name
			if !slices.Contains(m.argumentNames[name], argument) {
				m.argumentNames[name] = append(m.argumentNames[name], argument)
			}
		}
	}
}

func (p *goPackage) typeNamed(name string) *namedType {
	if p.types[name] == nil {
		p.types[name] = &namedType{methods: map[string]*function{}}
	}
	return p.types[name]
}

// position gives a place in the source as FILE:LINE, from the module's root.
func (m *module) position(pos token.Pos) string {
	place := m.fileSet.Position(pos)
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(place.Filename, m.root+string(filepath.Separator)), place.Line)
}

// argumentTag returns the argument that a field of a model struct stands for, if any.
func argumentTag(field *ast.Field) string {
	if field.Tag == nil {
		return ""
	}
	tag := reflect.StructTag(unquote(field.Tag))
	name, _, _ := strings.Cut(tag.Get("tfsdk")+tag.Get("tfschema"), ",")
	return name
}

func unquote(literal *ast.BasicLit) string {
	text, _ := strconv.Unquote(literal.Value) // The parser has checked it.
	return text
}

// bare strips pointers, parentheses and type arguments.
func bare(expr ast.Expr) ast.Expr {
	for {
		switch outer := expr.(type) {
		case *ast.StarExpr:
			expr = outer.X
		case *ast.ParenExpr:
			expr = outer.X
		case *ast.IndexExpr:
			expr = outer.X
		case *ast.IndexListExpr:
			expr = outer.X
		default:
			return expr
		}
	}
}

// baseName returns the last name of a type or function, such as "Set" for *schema.Set.
func baseName(expr ast.Expr) string {
	switch expr := bare(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	}
	return ""
}
