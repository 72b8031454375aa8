package sdk

import (
	"example.com/schema"
	"example.com/terraform-provider-acme/names"
)

var tokenFields = []string{names.TTL, names.Uses, "secret"}

func role() *schema.Resource {
	fields := map[string]*schema.Schema{"secret_hint": optional()}
	for _, name := range tokenFields {
		fields[name] = optional()
	}
	return &schema.Resource{Schema: fields, ReadContext: wrap(wrap(readRole))}
}

func wrap(read schema.ReadContextFunc) schema.ReadContextFunc {
	return func(ctx Context, d *schema.ResourceData, meta any) error { return read(ctx, d, meta) }
}

func readRole(_ Context, d *schema.ResourceData, meta any) error {
	response := meta.(*Client).Read(d.Id())
	for _, name := range tokenFields {
		if name == "secret" {
			continue
		}
		d.Set(name, response.Data[name])
	}
	return nil
}
