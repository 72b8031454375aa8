package sdk

import "example.com/schema"

func database() *schema.Resource {
	return &schema.Resource{
		Read:     readDatabase,
		Update:   updateDatabase,
		Importer: &schema.ResourceImporter{State: importDatabase},
		Schema: map[string]*schema.Schema{
			"name":        {Required: true},
			"size":        optional(),
			"encrypted":   optional(),
			"branch":      optional(),
			"publish":     optional(),
			"skip_backup": optional(),
			"seed":        {Optional: true, ForceNew: true},
			"password":    {Optional: true, Sensitive: true},
			"password_wo": {Optional: true, WriteOnly: true},
			"address":     {Computed: true},
			"user":        block(map[string]*schema.Schema{"login": optional(), "key": optional(), "quota": optional()}),
			"restore":     block(map[string]*schema.Schema{"source": optional(), "time": optional()}),
			"archive":     block(map[string]*schema.Schema{}),
			"raw":         block(map[string]*schema.Schema{"field": optional()}),
		},
	}
}

func importDatabase(d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	d.Set("name", d.Id())
	d.Set("skip_backup", true)
	return []*schema.ResourceData{d}, nil
}

func readDatabase(d *schema.ResourceData, meta any) error {
	var found *Database
	schema.Retry(func() error {
		found = meta.(*Client).Get(d.Id())
		return nil
	})
	d.Set("size", found.Size)
	if found.Key != nil {
		d.Set("encrypted", true)
	}
	if _, ok := d.GetOk("branch"); ok {
		d.Set("branch", found.Branch)
	}
	d.Set("password", d.Get("password"))
	d.Set("user", flattenUsers(found.Users, d))
	d.Set("archive", flattenArchive(found.Archive))
	return d.Set("raw", found.Raw)
}

func flattenUsers(users []User, d *schema.ResourceData) []any {
	keys := map[string]any{}
	for _, prior := range d.Get("user").([]any) {
		user := prior.(map[string]any)
		keys[user["login"].(string)] = user["key"]
	}
	var result []any
	for _, user := range users {
		result = append(result, map[string]any{"login": user.Login, "key": keys[user.Login]})
	}
	return result
}

func flattenArchive(archive any) any {
	if archive == nil {
		return archive
	}
	return []any{map[string]any{}}
}

func updateDatabase(d *schema.ResourceData, meta any) error {
	if d.HasChange("publish") {
		meta.(*Client).Publish(d.Id())
	}
	meta.(*Client).Modify(d.Get("password"), d.Get("seed"), d.Get("restore.0.time"))
	return readDatabase(d, meta)
}
