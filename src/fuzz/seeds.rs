//! Valid inputs for each target to start from, mostly the fixtures of other tests.

use std::fs;
use std::io::Read;

use flate2::read::GzDecoder;

use super::targets::PLAN_HEADER;
use crate::state::tests::{FIXTURE, JOURNAL};
use crate::value::{Type, Value, json, msgpack};

type Seeds = Vec<Vec<u8>>;

const MODULE: &str = r#"terraform {
  required_version = ">= 1"
  required_providers { a = { source = "acme/a", configuration_aliases = [a.b] } }
  backend "local" {}
}
provider "a" { alias = "c" }
variable "v" {
  type    = map(object({ a = optional(list(string), []), b = tuple([number, any]) }))
  default = { k = { b = [1, true] } }
  validation {
    condition     = true
    error_message = "No."
  }
}
module "m" {
  source    = "./m"
  providers = { a = a.c }
}
resource "a_b" "é" { # note
  count = 2
  text  = <<-EOT
    語 %{ for x in [1, 2] ~} ${x} %{ endfor }
  EOT
  dynamic "d" {
    for_each = [1]
    content { e = d.value }
  }
  lifecycle { ignore_changes = [text, d[0].e] }
}
import {
  to = module.m["k"].a_b.c[0]
  id = "1"
}
moved {
  from = a_b.x
  to   = a_b.é
}
removed { from = a_b.y }
output "o" { value = a_b.é[*].text }
"#;

const JSON_MODULE: &str = r#"{"//": "note",
"variable": {"v": {"type": "list(string)", "default": ["${"]}},
"locals": {"a": [1.5e3, true, null, {"${1}": "\u00e9%{ if true }${upper(\"x\")}%{ endif }"}]},
"resource": {"a_b": {"c": [{"depends_on": ["a_b.d"], "lifecycle": {"ignore_changes": "all"}}]}},
"import": [{"to": "a_b.c", "id": "1"}]}"#;

pub(super) fn hcl() -> Seeds {
    let mut seeds: Seeds = vec![MODULE.into(), JSON_MODULE.into()];
    let recorded = fs::read_dir("tests/fixtures/expressions").unwrap();
    let mut paths: Vec<_> = recorded.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some("txt".as_ref()));
    paths.sort();
    for path in paths {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines();
        let expressions = lines.filter(|it| !it.is_empty() && !it.starts_with(['#', ' ']));
        // The long ones include some that compute for seconds.
        let expressions = expressions.filter(|it| it.len() < 100);
        seeds.extend(expressions.map(|it| format!("a = {it}\n").into_bytes()));
    }
    seeds
}

pub(super) fn address() -> Seeds {
    let addresses = [
        r#"module.m["x.y]"].module.n[2].a_1.é-b["q\"\\\n$${x}%%{y}\u001b\U0001F600"]"#,
        r#"module.a.provider["example.com:8443/acme/cloud"].west["k"]"#,
        "data.a.b[0]",
        "ephemeral.a.b",
        "resource.a.b",
        "HashiCorp/AWS",
    ];
    addresses.map(Vec::from).into()
}

pub(super) fn msgpack() -> Seeds {
    let samples = [
        (r#""number""#, "1e40"),
        (r#"["set","number"]"#, "[0.5, -300, 0.1, 4294967296]"),
        (r#"["map",["list","string"]]"#, r#"{"a":["é",null]}"#),
        (
            r#"["object",{"a":["tuple",["bool","dynamic"]],"b":["list","dynamic"]}]"#,
            r#"{"a":[true,{"type":"string","value":"x"}],"b":[{"type":"number","value":1}]}"#,
        ),
    ];
    let mut seeds = vec![b"\"string\"\n\xc7\x07\x0c\x82\x01\xc2\x02\xa2ab".to_vec()];
    for (type_json, text) in samples {
        let ty = json::type_from_json(type_json).unwrap();
        let value = json::decode(text, &ty).unwrap();
        let packed = msgpack::encode(&value, &ty).unwrap();
        seeds.push([type_json.as_bytes(), b"\n", &packed].concat());
        let with_unknown = Value::tuple([value, Value::unknown(ty)]);
        seeds.push(msgpack::encode(&with_unknown, &Type::Dynamic).unwrap());
    }
    seeds
}

pub(super) fn state() -> Seeds {
    let compact = FIXTURE.lines().map(str::trim).collect::<String>();
    vec![FIXTURE.into(), compact.into()]
}

pub(super) fn journal() -> Seeds {
    vec![JOURNAL.into()]
}

pub(super) fn plan() -> Seeds {
    let file = include_bytes!("../../tests/fixtures/formats/plan-v2.bin");
    let mut text = String::new();
    let mut packed = GzDecoder::new(&file[PLAN_HEADER.len()..]);
    packed.read_to_string(&mut text).unwrap();
    vec![text.into()]
}
