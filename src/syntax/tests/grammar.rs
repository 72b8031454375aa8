use super::*;

fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let body = native(&format!("a = {text}\n")).unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_eq!(show_body(&body).unwrap(), format!("a={expected}"), "{text}");
    }
}

#[test]
fn operators() {
    check(&[
        ("1 + 2 * 3 - 4", "Subtract(Add(1 Multiply(2 3)) 4)"),
        ("a || b && c == d < e", "Or(a And(b Equal(c Less(d e))))"),
        ("-a.b % !c", "Remainder(Negate(a.b) Not(c))"),
        ("a-b - c", "Subtract(a-b c)"),
        ("a ? b ? 1 : 2 : c ? 3 : 4", "If(a If(b 1 2) If(c 3 4))"),
        ("(1 +\n 2 /* x */ # y\n)", "(Add(1 2))"),
        ("[1.50, 1e3, 007, 1.E2]", "[1.5 1000 7 100]"),
    ]);
    check(&[("1e400", &format!("1{}", "0".repeat(400)))]);
}

#[test]
fn accessors_and_calls() {
    check(&[
        ("a.*.b[0]", "a*<.b>[0]"),
        ("a.*.b.0", "a*<.b[0]>"),
        ("a[*].b[0]", "a*<.b[0]>"),
        ("a[ * ].b[*].c", "a*<.b*<.c>>"),
        ("a.0.b", "a[0].b"),
        ("f(a, b,)[\n1\n].größe", "f(a b)[1].größe"),
        ("max(1, x...)", "max(1 x...)"),
        ("provider::aws::arn_parse(x)", "provider::aws::arn_parse(x)"),
    ]);
}

#[test]
fn collections() {
    check(&[
        (
            "{ a = 1, \"b\": 2\n\n (c) = 3, null = 4 }",
            r#"{"a"=1 "b"=2 (c)=3 "null"=4}"#,
        ),
        ("{ a = 1, a = 2 }", r#"{"a"=1 "a"=2}"#),
        ("{ aws.east = aws.west }", "{aws.east=aws.west}"),
        ("{ a = 1 # x\n b = [\n2,\n] }", r#"{"a"=1 "b"=[2]}"#),
        ("[for v in x : v if v]", "For(_,v:x v if v)"),
        ("{\nfor k, v in x : k => 1... }", "For(k,v:x k=>1...)"),
        (
            "{ for v in x : v => a\n ? b\n : c }",
            "For(_,v:x v=>If(a b c))",
        ),
        ("[for v in a\n + b : v]", "For(_,v:Add(a b) v)"),
    ]);
}

#[test]
fn quoted_templates() {
    check(&[
        (r#""a\n\t\"\\\u00e9\U0001F600""#, r#""a\n\t\"\\é😀""#),
        (
            r#""$${a} %%{b} $ % $$ $$${c}""#,
            r#""${a} %{b} $ % $$ $${c}""#,
        ),
        (r#""${a}""#, "(a)"),
        (r#"" ${~a}""#, "`<a>`"),
        (r#""${a}/* ${"${b}#"}""#, "`<a>/* <`<b>#`>`"),
        (r#""${{a=1}.a}x""#, r#"`<{"a"=1}.a>x`"#),
        (r#""a \n ${~ b ~} \n c""#, "`a<b>c`"),
        (
            "\"%{ if a\n && b }x%{ else }y%{ endif }\"",
            "`<if And(a b)|x|y>`",
        ),
        (
            r#""%{ for k, v in x }${v},%{ endfor }""#,
            "`<for k,v:x|<v>,>`",
        ),
    ]);
}

/// Each result is what OpenTofu gives.
#[test]
fn heredocs() {
    check(&[
        (
            "<<EOT\n  a\\n\"\nEOT is a word\n  EOT  ",
            r#""  a\\n\"\nEOT is a word\n""#,
        ),
        ("<<EOT\nEOT", r#""""#),
        ("<<EOT\n$\r\n${~ a}\nEOT", "`$\r<a>\n`"),
        ("<<EOT\n${a}EOT\nEOT", "`<a>EOT\n`"),
        (
            "<<-EOT\n    a\n \n      \n\n  b\n  EOT",
            r#""  a\n \n      \n\nb\n""#,
        ),
        (
            "<<-EOT\r\n  a\r\n\r\n   b\r\n  EOT\r",
            r#""a\r\n\r\n b\r\n""#,
        ),
        ("<<-EOT\n\ta\n\t\tb\n\tEOT", r#""a\n\tb\n""#),
        ("<<-EOT\n  a\n${b}\n  EOT", "`  a\n<b>\n`"),
        (
            "<<-EOT\n  %{ if a }\n    b\n  %{ endif }\n  EOT",
            "`<if a|\n  b\n|>\n`",
        ),
        ("<<EOT\na\n\n  ${~ b ~}  \n\n c\nEOT", "`a\n\n<b>\n c\n`"),
        (
            "<<-EOT\n  %{~ for v in x ~}\n  ${v}\n  %{~ endfor ~}\n  EOT",
            "`<for _,v:x|  <v>\n>`",
        ),
        ("[<<A\n${<<B\nb\nB\n}\nA\n, 1]", "[`<\"b\\n\">\n` 1]"),
    ]);
}

#[test]
fn bodies() {
    let cases = [
        ("", ""),
        ("\u{feff}a = 1", "a=1"),
        ("a = <<E\nx\nE", r#"a="x\n""#),
        (
            "b \"x\" y {\r\n\ta = 1 // z\r\n\tc {}\r\n}",
            "b:x:y{a=1 c{}}",
        ),
        ("b { a = [\n1] }\nb {\n}\n", "b{a=[1]} b{}"),
        ("/* a\nb */ for = true # end", "for=true"),
    ];
    for (text, expected) in cases {
        assert_eq!(
            show_body(&native(text).unwrap()).unwrap(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn spans_cover_what_was_written() {
    let body = native("é \"x\" {\n  a = f(1)[0] + \"${b.c}!\" # z\n}\n").unwrap();
    let block = body.content(&|_| None).unwrap().blocks.remove(0);
    let attribute = block.body.content(&|_| None).unwrap().attributes.remove(0);
    assert_eq!(block.header.text(), "é \"x\"");
    assert_eq!(attribute.name_span.text(), "a");
    assert_eq!(attribute.expr.span.text(), "f(1)[0] + \"${b.c}!\"");
}

#[test]
fn template_files_have_no_escapes_or_quotes() {
    let template = parse_template(&Source::new("t", "\"\\n\n%{ if a ~}\n\n b%{ endif }"));
    assert_eq!(show(&template.unwrap()), "`\"\\n\n<if a|\n b|>`");
}

#[test]
fn decodes_what_editors_save() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let encodings: [Vec<u8>; 3] = [
        "\u{feff}a = \"é😀\"".into(),
        utf16("\u{feff}a = \"é😀\"", u16::to_le_bytes),
        utf16("\u{feff}a = \"é😀\"", u16::to_be_bytes),
    ];
    for bytes in encodings {
        assert_eq!(decode_text("t", bytes).unwrap(), "a = \"é😀\"");
    }
    let unmarked = decode_text("t", utf16("# A\na = 1", u16::to_le_bytes)).unwrap();
    assert!(native(&unmarked).unwrap_err().to_string().contains("NUL"));
    let latin1 = decode_text("t", b"a\n\xe9".into()).unwrap_err();
    assert!(latin1.to_string().contains("Line 2 is neither"), "{latin1}");
    assert!(decode_text("t", vec![0xFF, 0xFE, b'a']).is_err());
}
