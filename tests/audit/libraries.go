package main

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

var (
	formatVerb    = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z]`)
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	captureGroup  = regexp.MustCompile(`\(\?P<(\w+)>`)
)

// libraryFunction models the functions that are external, or that work by reflection, and whose effect matters.
func (in *interpreter) libraryFunction(pkg string, site callSite) (result value, modelled bool) {
	first, last := site.argument(0), site.argument(len(site.arguments)-1)
	switch pkg + "." + site.name {
	case "fmt.Sprintf":
		return format(site), true
	case "fmt.Errorf", "log.Printf":
		return unknown, true
	case "strconv.Itoa":
		return union(text("0"), derived(first)), true
	case "os.Getenv":
		return text(""), true
	case "strings.EqualFold":
		return equal(first, last), true
	case "strings.ToLower", "path.Root", "cty.GetAttrPath", "pointer.To":
		return first, true
	case "slices.Contains":
		return contains(first, last), true
	case "json.Unmarshal":
		in.fill(site.Args[1], derived(first), site.scope)
		return unknown, true
	case "maps.Copy":
		for _, o := range first.objects() {
			merge(o, last)
		}
		return unknown, true
	case "schema.NewSet", "pluginsdk.NewSet":
		return listOf(last.elements()), true
	case "resource.ImportStatePassthroughID", "resource.ImportStatePassthroughWithIdentity":
		in.write(site.argument(1), live, site.Pos())
		return unknown, true

	// Google's importers set an attribute for each named group of a pattern.
	case "tpgresource.ParseImportId":
		for _, group := range captureGroup.FindAllStringSubmatch(strings.Join(first.leaves().texts(), " "), -1) {
			in.write(text(group[1]), live, site.Pos())
		}
		return unknown, true
	case "transport.SendRequest", "tpgresource.GetImportIdQualifiers":
		return live, true

	// Vault's helper splits an ID by a template such as "/transform/role/{name}". The mount is called "path".
	case "util.PathParameters":
		parts := &object{}
		parts.add("path", live)
		for _, part := range pathParameter.FindAllStringSubmatch(strings.Join(first.texts(), " "), -1) {
			parts.add(part[1], live)
		}
		return parts.value(), true

	// Azure's older clients, and its tags.
	case "autorest.ByUnmarshallingJSON":
		in.fill(site.Args[0], live, site.scope)
		return unknown, true
	case "tags.FlattenAndSet":
		in.write(text("tags"), last, site.Pos())
		return unknown, true

	// AWS's AutoFlex copies the fields that a model and a struct of the AWS SDK have in common.
	case "flex.Flatten":
		if slices.ContainsFunc(site.argument(2).objects(), (*object).isModel) {
			in.trace.reflection = site.Pos()
		}
		in.fill(site.Args[2], derived(site.argument(1)), site.scope)
		return unknown, true
	case "flex.Expand":
		for _, o := range site.argument(1).objects() {
			for _, field := range o.layout {
				in.objectField(o, field.name, site.Pos())
			}
		}
		return unknown, true
	}
	// The clients of Google's declarative library work by reflection.
	if strings.HasPrefix(site.name, "NewDCL") {
		return live, true
	}
	if strings.HasPrefix(site.name, "setTagsOut") {
		in.write(text("tags"), live, site.Pos())
		return unknown, true
	}
	return nil, false
}

// format models Sprintf as far as it builds keys, in which any index will do.
func format(site callSite) value {
	patterns := site.argument(0).texts()
	if len(patterns) != 1 {
		return derived(site.arguments...)
	}
	literals := formatVerb.Split(patterns[0], -1)
	result := text(literals[0])
	for i, verb := range formatVerb.FindAllString(patterns[0], -1) {
		argument := site.argument(i + 1)
		if verb == "%d" || verb == "%v" && !argument.has(textAtom) {
			argument = union(text("0"), derived(argument))
		}
		result = concatenate(concatenate(result, argument), text(literals[i+1]))
	}
	return union(result, union(site.arguments...).origins())
}

func contains(list, wanted value) value {
	elements := list.elements()
	if len(list) != 1 || len(wanted) != 1 || union(elements, wanted).without(textAtom) != nil {
		return union(condition, derived(list, wanted))
	}
	return boolean(elements.filter(func(a atom) bool { return a.text == wanted[0].text }) != nil)
}

// entryArguments returns what the SDK passes to a Read, Update or import function.
func entryArguments(signature *ast.FuncType) []value {
	var arguments []value
	for _, parameter := range fieldTypes(signature.Params) {
		switch name := baseName(parameter); {
		case name == "Context":
			arguments = append(arguments, value{{kind: contextAtom}})
		case strings.HasPrefix(name, "Resource") || strings.HasSuffix(name, "Request") || strings.HasSuffix(name, "Response"):
			arguments = append(arguments, data)
		default:
			arguments = append(arguments, live)
		}
	}
	return arguments
}
