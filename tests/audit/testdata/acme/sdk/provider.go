// Package sdk is a fixture in the style of SDKv2. It is parsed and never compiled.
package sdk

import "example.com/schema"

const roleType = "acme_" + "role"

func Provider() *schema.Provider {
	return &schema.Provider{
		DataSourcesMap: map[string]*schema.Resource{"acme_lookup": database()},
		ResourcesMap: map[string]*schema.Resource{
			"acme_database": database(),
			roleType:        role(),
			"acme_foreign":  schema.ForeignResource(),
		},
	}
}

func optional() *schema.Schema { return &schema.Schema{Optional: true} }

func block(attributes map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Optional: true, Elem: &schema.Resource{Schema: attributes}}
}
