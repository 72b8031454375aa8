package main

import (
	"errors"
	"fmt"
	"go/token"
)

// A resource is what the audit found out about one type.
type resource struct {
	schema *attribute
	// read holds the writes of the importer as well as of Read.
	read, update *trace
	importable   bool
}

// entryPoints are the functions that the SDK calls.
type entryPoints struct {
	read, update, importer value
	importable             bool
}

func (m *module) analyse(registered registration) (found *resource, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case tooLong:
			err = fmt.Errorf("following its code takes more than %d steps", maxSteps)
		default:
			err = fmt.Errorf("the audit failed on its code: %v", cause)
		}
	}()
	if registered.define == nil {
		return nil, errors.New("it is documented, but its code was not found")
	}
	in := newInterpreter(m)
	entries := in.loadDefinition(registered.define(in))
	switch {
	case in.schema.children == nil:
		return nil, errors.New("its schema was not found")
	case entries.read == nil:
		return nil, errors.New("its Read function was not found")
	}
	found = &resource{schema: in.schema, read: newTrace(), update: newTrace(), importable: entries.importable}
	in.trace = found.read
	in.run(entries.importer)
	in.run(entries.read)
	if registered.tagsAreRead {
		in.write(text("tags"), live, token.NoPos)
	}
	// Update usually ends by calling Read, perhaps without the wrapper that the SDK is given.
	in.trace = found.update
	for _, a := range entries.read.only(functionAtom) {
		in.skip(a.function)
	}
	in.run(entries.update)
	return found, nil
}

func (in *interpreter) skip(f *function) {
	in.skipped = append(in.skipped, f.body)
	if f.scope == nil {
		return
	}
	for _, captured := range f.scope.variables {
		for _, a := range captured.value.only(functionAtom) {
			if a.function.scope == nil {
				in.skipped = append(in.skipped, a.function.body)
			}
		}
	}
}

func (in *interpreter) run(functions value) {
	for _, a := range functions.only(functionAtom) {
		in.invoke(a.function, entryArguments(a.function.signature), false)
	}
}

// loadDefinition fills the interpreter's schema, and returns the resource's functions.
func (in *interpreter) loadDefinition(definition value) entryPoints {
	switch {
	case in.methods(definition, "Arguments") != nil:
		return in.loadTyped(definition)
	case in.methods(definition, "Schema") != nil:
		return in.loadFramework(definition)
	}
	in.addChildren(in.schema, definition, 0)
	operation := func(name string) value {
		return union(definition.field(name), definition.field(name+"Context"), definition.field(name+"WithoutTimeout"))
	}
	importer := definition.field("Importer").without(blankAtom)
	return entryPoints{
		read:       operation("Read"),
		update:     operation("Update"),
		importer:   union(importer.field("State"), importer.field("StateContext")),
		importable: importer != nil,
	}
}

// loadTyped loads a resource of azurerm's typed SDK, whose methods return its schema and its functions.
func (in *interpreter) loadTyped(receiver value) entryPoints {
	in.addEntries(in.schema, union(in.result(receiver, "Attributes"), in.result(receiver, "Arguments")), false, 0)
	return entryPoints{
		read:       in.result(receiver, "Read").field("Func"),
		update:     in.result(receiver, "Update").field("Func"),
		importer:   in.result(receiver, "CustomImporter"),
		importable: true,
	}
}

func (in *interpreter) loadFramework(receiver value) entryPoints {
	// The provider gives the resource its client after making it.
	for _, o := range receiver.objects() {
		o.rest = live
	}
	response := (&object{}).value()
	in.result(receiver, "Schema", unknown, unknown, response)
	in.addChildren(in.schema, response.field("Schema"), 0)
	importer := in.methods(receiver, "ImportState")
	return entryPoints{in.methods(receiver, "Read"), in.methods(receiver, "Update"), importer, importer != nil}
}

// typeName asks a typed or framework resource for its name.
func (in *interpreter) typeName(receiver value) string {
	request, response := &object{}, (&object{}).value()
	request.add("ProviderTypeName", text(in.module.provider))
	in.result(receiver, "Metadata", unknown, request.value(), response)
	if names := union(response.field("TypeName"), in.result(receiver, "ResourceType")).texts(); len(names) > 0 {
		return names[0]
	}
	return ""
}

func (in *interpreter) methods(receiver value, name string) value {
	var found value
	for _, o := range receiver.objects() {
		if method := in.module.method(o, name); method != nil {
			found = union(found, method.value())
		}
	}
	return found
}

// result calls a method if the receiver has it, and returns its first result.
func (in *interpreter) result(receiver value, method string, arguments ...value) value {
	var result value
	for _, a := range in.methods(receiver, method) {
		result = union(result, nth(in.invoke(a.function, arguments, false), 0))
	}
	return result
}
