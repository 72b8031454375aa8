// Package generated is a fixture in the style of Google's generated code. It is parsed and never compiled.
package generated

import (
	"fmt"

	"example.com/registry"
	"example.com/schema"
	"example.com/tpgresource"
)

func init() {
	registry.Schema{Name: "acme_topic", Type: registry.SchemaTypeResource, Schema: topic()}.Register()
	registry.Schema{Name: "acme_topics", Type: registry.SchemaTypeDataSource, Schema: topic()}.Register()
	registry.Elsewhere("acme_hidden")
}

func topic() *schema.Resource {
	return &schema.Resource{
		Read:     readTopic,
		Update:   updateTopic,
		Importer: &schema.ResourceImporter{State: importTopic},
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true},
			"policy": {Type: schema.TypeString, Optional: true},
			"sink": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"url": {Type: schema.TypeString, Optional: true},
				"key": {Type: schema.TypeString, Optional: true},
			}}},
		},
	}
}

func importTopic(d *schema.ResourceData, meta any) error {
	return tpgresource.ParseImportId([]string{"topics/(?P<name>[^/]+)"}, d, meta)
}

func readTopic(d *schema.ResourceData, meta any) error {
	if _, ok := d.GetOkExists("policy"); !ok {
		d.Set("policy", "DELETE")
	}
	var sinks []any
	for i, sink := range meta.Get()["sinks"].([]any) {
		flattened := make(map[string]any)
		flattened["url"] = sink.(map[string]any)["url"]
		flattened["key"] = d.Get(fmt.Sprintf("sink.%d.key", i))
		sinks = append(sinks, flattened)
	}
	return d.Set("sink", sinks)
}

func updateTopic(d *schema.ResourceData, meta any) error {
	for field := range topic().Schema {
		if d.HasChange(field) {
			return meta.Patch()
		}
	}
	return nil
}
