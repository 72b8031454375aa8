// Package framework is a fixture in the style of the plugin framework. It is parsed and never compiled.
package framework

import (
	"example.com/flex"
	"example.com/schema"
)

type queue struct{ client *Client }

type common struct {
	Name String `tfsdk:"name"`
}

type queueModel struct {
	common
	ID    String `tfsdk:"id"`
	Delay Number `tfsdk:"delay"`
	Token String `tfsdk:"token"`
}

func (*queue) Metadata(_ Context, request MetadataRequest, response *MetadataResponse) {
	response.TypeName = request.ProviderTypeName + "_queue"
}

func (*queue) Schema(_ Context, _ SchemaRequest, response *SchemaResponse) {
	response.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Computed: true},
		"name":  schema.StringAttribute{Required: true},
		"delay": schema.NumberAttribute{Optional: true},
		"token": schema.StringAttribute{Optional: true, PlanModifiers: []any{schema.RequiresReplace()}},
	}}
}

func (*queue) Create(Context, CreateRequest, *CreateResponse) {}

func (q *queue) Read(ctx Context, request ReadRequest, response *ReadResponse) {
	var data queueModel
	request.State.Get(ctx, &data)
	data.Name = data.ID
	data.Delay = q.client.Get(data.ID).Delay
	response.State.Set(ctx, &data)
}

type stream struct{ queue }

// @FrameworkResource("acme_stream")
func newStream() any { return &stream{} }

func (s *stream) Read(ctx Context, request ReadRequest, response *ReadResponse) {
	var data queueModel
	request.State.Get(ctx, &data)
	flex.Flatten(ctx, s.client.Get(data.ID), &data)
	response.State.Set(ctx, &data)
}
