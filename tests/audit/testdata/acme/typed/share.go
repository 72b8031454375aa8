// Package typed is a fixture in the style of azurerm's typed SDK. It is parsed and never compiled.
package typed

import (
	"example.com/commonschema"
	"example.com/sdk"
)

type Share struct{}

type shareModel struct {
	Location string      `tfschema:"location"`
	Key      string      `tfschema:"access_key"`
	Purge    bool        `tfschema:"purge"`
	Rules    []ruleModel `tfschema:"rule"`
}

type ruleModel struct {
	Path string `tfschema:"path"`
	Mode string `tfschema:"mode"`
}

func (Share) ResourceType() string { return "acme_share" }

func (Share) Arguments() map[string]*sdk.Schema {
	return map[string]*sdk.Schema{
		"location":   commonschema.Location(),
		"zone":       commonschema.ZoneComputed(),
		"access_key": {Optional: true},
		"purge":      {Optional: true},
		"rule": {Optional: true, Elem: &sdk.Resource{Schema: map[string]*sdk.Schema{
			"path": {Required: true},
			"mode": {Optional: true},
		}}},
	}
}

func (Share) Create() sdk.ResourceFunc { return sdk.ResourceFunc{} }

func (Share) Read() sdk.ResourceFunc {
	return sdk.ResourceFunc{Func: func(ctx Context, metadata sdk.ResourceMetaData) error {
		found := metadata.Client.Get(ctx)
		state := shareModel{Location: found.Location}
		if key, ok := metadata.ResourceData.GetOk("access_key"); ok {
			state.Key = key.(string)
		}
		for _, rule := range found.Rules {
			state.Rules = append(state.Rules, ruleModel{Path: rule.Path})
		}
		return metadata.Encode(&state)
	}}
}

func (Share) Update() sdk.ResourceFunc {
	return sdk.ResourceFunc{Func: func(ctx Context, metadata sdk.ResourceMetaData) error {
		var config shareModel
		metadata.Decode(&config)
		return metadata.Client.Put(ctx, config.Rules[0].Mode)
	}}
}
