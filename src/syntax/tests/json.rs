use super::*;

#[test]
fn blocks_arguments_and_templates() {
    let cases = [
        (
            r#"{"a": [-1.5e1, true, null, {"${k}": "x"}]}"#,
            r#"a=[-15 true null {(k)="x"}]"#,
        ),
        (
            r#"{"a": "${f(\"x\")}\n\\n", "//": "note"}"#,
            "a=`<f(\"x\")>\n\\n`",
        ),
        (r#"{"a": "$${x}\ud83d\ude00"}"#, r#"a="${x}😀""#),
        (
            r#"{"block": {"x": {"y": {"a": 1}, "z": [{}, {}]}}}"#,
            "block:x:y{a=1} block:x:z{} block:x:z{}",
        ),
        (
            r#"{"block": [{"x": [{"y": {}}]}], "block": {"x": {"z": null}}}"#,
            "block:x:y{}",
        ),
        (
            r#"{"inner": {"a": 1}, "inner": [{"a": 2}]}"#,
            "inner{a=1} inner{a=2}",
        ),
        ("\u{feff}[{\"a\": 1},\r\n {\"b\": 2}]", "a=1 b=2"),
    ];
    for (text, expected) in cases {
        assert_eq!(show_body(&json(text).unwrap()).unwrap(), expected, "{text}");
    }
}

#[test]
fn errors_name_their_cause() {
    let cases = [
        ("{\"a\": 1,\n}", "1: JSON allows no trailing comma"),
        ("{\"a\": [\n1,\n]}", "2: JSON allows no trailing comma"),
        ("{\n// x\n}", "2: JSON has no comments"),
        ("{“a”: 1}", "1: Curly quotes"),
        ("{a: 1}", "1: Expected a key in double quotes"),
        ("{\"a\": 1\n\"b\": 2}", "2: Expected `,` or `}`"),
        ("{\"a\": \"x\n}", "1: This string is not closed"),
        (r#"{"a": "C:\dir"}"#, "1: Invalid JSON string"),
        ("{\"a\": 01}", "1: Expected a JSON value"),
        ("{} {}", "1: Expected the end of the file"),
        ("", "1: Expected a JSON value, found the end"),
        ("{\n<<<<<<< HEAD\n}", "2: Unresolved merge conflict"),
        ("{\"a\": 1,\n\"a\": 2}", "2: `a` is set twice"),
        (
            "{\"a\": {\"b\": 1,\n\"b\": 2}}",
            "2: This object has the same key twice",
        ),
        ("{\n\"a\": \"${x\"}", "2: This `${` is never closed"),
        (r#"{"block": {"x": 1}}"#, "1: Expected a JSON object"),
    ];
    for (text, expected) in cases {
        let errors = json(text)
            .and_then(|body| show_body(&body))
            .expect_err(text);
        assert!(
            errors
                .to_string()
                .starts_with(&format!("t.tf.json:{expected}")),
            "{text}\n{errors}"
        );
    }
}

#[test]
fn strings_can_be_text_or_code() {
    let body = json(r#"{"a": "${", "b": "list(string)"}"#).unwrap();
    let content = body.verbatim_content(&|_| None).unwrap();
    assert_eq!(show(&content.attributes[0].expr), r#""${""#);
    let code = parse_quoted(&content.attributes[1].expr).unwrap();
    assert_eq!(
        (show(&code).as_str(), code.span.text()),
        ("list(string)", "list(string)")
    );
}

#[test]
fn overrides_and_filters_work_across_syntaxes() {
    let lower = native("a = 1\nb = 1\ninner { c = 1 }\ninner {}\nother {}").unwrap();
    let upper = json(r#"{"b": 2, "inner": {"d": 2}}"#).unwrap();
    let merged = lower.overridden(&upper, |block| Some(&block.kind));
    assert_eq!(show_body(&merged).unwrap(), "a=1 b=2 other{} inner{d=2}");
    assert_eq!(
        show_body(&merged.without(&["b", "inner"])).unwrap(),
        "a=1 other{}"
    );
    assert_eq!(show_body(&merged.only(&["b"])).unwrap(), "b=2");
}
