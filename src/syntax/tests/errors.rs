use super::*;

#[test]
fn each_mistake_gets_one_error_that_names_it() {
    let cases = [
        ("a = “x”", "1: Curly quotes"),
        ("resource “a” “b” {\n  c = 1\n}", "1: Curly quotes"),
        ("a = 'x'", "1: Strings need double quotes"),
        ("a =\u{a0}1", "1: Invisible character U+00A0"),
        ("a = \"x\nb = \"y\"\n", "1: This string is not closed"),
        ("a = \"${x\"\nb = 1", "1: This `${` is never closed"),
        ("a = \"\\d\"", "1: Invalid escape"),
        ("a = \"\\ud800\"", "1: Invalid escape"),
        ("a = ${x}", "1: Unexpected `$`"),
        ("a = <<EOT\nx\n", "1: This heredoc is never closed"),
        ("a = <<EOT \nx\nEOT\n", "1: Invalid start of a heredoc"),
        (
            "a = <<E\n\n%{ if x }\nE\n",
            "3: This directive has no `endif`",
        ),
        ("a = \"%{ for x in y }%{ endif }\"", "1: Unexpected `endif`"),
        ("a = \"%{ elif x }\"", "1: Expected `if`, `else`"),
        ("a = 1 & 2", "1: There are no bitwise operators"),
        ("a = b.0.1", "1: Dotted indexes"),
        ("a = 10.0.0.1", "1: Invalid number"),
        (
            "a = 1 +\n  2",
            "1: Expected an expression, found the end of the line",
        ),
        ("a = 1, b = 2", "1: Expected the end of the line, found `,`"),
        ("a = [1\n  2]", "2: Expected `,` or `]`, found a number"),
        ("a = [\n  1,\n", "1: This `[` is never closed"),
        ("a = [for x in y : x => 1]", "1: Expected `]`, found `=>`"),
        ("a = {\n  b {\n  }\n}", "2: Expected `=` after the key"),
        ("b {\n  a = 1\n", "1: This `{` is never closed"),
        ("b {\n}\n}\n", "3: Expected an argument or a block"),
        ("b\n{\n}\n", "1: Expected `=` or `{`"),
        ("b { a = 1, c = 2 }", "1: Expected `}`"),
        ("b \"${x}\" {}", "1: A block's label cannot be a template"),
        ("\"a\" = 1", "1: Expected the name"),
        ("a = 1\na = 2", "2: `a` is set twice"),
        ("a = 1 /* x", "1: This comment is never closed"),
        (
            "b {\n<<<<<<< HEAD\n  a = 1\n=======\n  a = 2\n>>>>>>> x\n}",
            "2: Unresolved merge conflict",
        ),
    ];
    for (text, expected) in cases {
        let errors = native(text).expect_err(text);
        assert!(
            errors.to_string().starts_with(&format!("t.tf:{expected}")),
            "{text}\n{errors}"
        );
        assert_eq!(errors.len(), 1, "{text}\n{errors}");
    }
}

#[test]
fn recovers_to_report_several_errors() {
    let text = r#"one {
  a = "open
  b = 1
  inner {
    c = [1 2]
  }
  d = {
    e = ;
    f = 1
  }
}

two "x" y. {
  g = 1
}

three {
  h = f(
}
i = 1 1
"#;
    let errors = native(text).unwrap_err();
    let lines: Vec<_> = errors
        .iter()
        .map(|it| it.span.as_ref().unwrap().line())
        .collect();
    assert_eq!(lines, [2, 5, 8, 13, 19, 20], "{errors}");
}

#[test]
fn stops_after_many_errors() {
    assert_eq!(
        native(&"a = ;\n".repeat(1000)).unwrap_err().len(),
        structure::MAX_ERRORS
    );
}

#[test]
fn messages_never_repeat_a_word_of_the_text() {
    for text in [
        "a = hunter2 hunter2",
        "a = \"hunter2",
        "a = \"${hunter2 hunter2}\"",
        "a = 1.2.3333",
    ] {
        let error = format!("{:?}", native(text).unwrap_err());
        assert!(
            !error.contains("hunter2") && !error.contains("3333"),
            "{error}"
        );
    }
}
