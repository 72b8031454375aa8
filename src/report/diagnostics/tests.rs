use std::sync::Arc;

use super::*;
use crate::diagnostic::Source;
use crate::value::Path;

fn span(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    Span::new(&Source::new("main.tf", text), start..start + part.len())
}

#[test]
fn a_long_title_is_wrapped_on_a_terminal() {
    let error = [Diagnostic::error("word ".repeat(20))];
    let style = Style {
        colour: true,
        width: 80,
    };
    assert_eq!(diagnostics(&error, style).trim_end().lines().count(), 2);
    assert_eq!(
        diagnostics(&error, Style::PLAIN).trim_end().lines().count(),
        1
    );
}

#[test]
fn underlines_the_line_and_counts_the_instances() {
    let span = span("resource \"a\" \"b\" {\n  size = \"big\"\n}\n", "\"big\"");
    let error = Diagnostic::error("Invalid size")
        .detail(
            "A size is a whole number of gigabytes, which the provider rounds up to the next ten.",
        )
        .help("Write a number.")
        .on_path(Path::attr("size"))
        .at(&span);
    let errors = (0..1000).map(|n| error.clone().about(format!("a.b[{}]", n / 2)));
    let mut all: Vec<_> = errors.collect();
    all.push(Diagnostic::warning("Old \u{1b}[2Jprovider"));
    insta::assert_snapshot!(diagnostics(&all, Style::PLAIN), @r#"
    warning: Old \u001b[2Jprovider

    error: Invalid size
     --> main.tf:2:10
      |
    2 |   size = "big"
      |          ^^^^^
      |
      = for: size of a.b[0], a.b[1], a.b[2] and 497 more
      = A size is a whole number of gigabytes, which the provider rounds up
        to the next ten.
      = help: Write a number.
    "#);
}

#[test]
fn counts_different_messages_about_one_place_past_a_limit() {
    let span = span("id = each.value", "each.value");
    let error = |n| Diagnostic::error(format!("No object {n}")).at(&span);
    let text = diagnostics(&(0..25).map(error).collect::<Vec<_>>(), Style::PLAIN);
    assert_eq!(text.matches("error: ").count(), MAX_PER_PLACE);
    assert!(text.contains("15 more errors at this place"), "{text}");
}

#[test]
fn never_quotes_a_source_that_is_not_quotable() {
    let source = Arc::new(Source {
        name: "prod.tfvars".into(),
        text: "\nx = \"MARKER\"".into(),
        quotable: false,
    });
    let error = Diagnostic::error("Bad").at(&Span::new(&source, 1..2));
    let text = diagnostics(&[error], Style::PLAIN);
    assert!(text.contains("prod.tfvars:2") && !text.contains("MARKER"));
}

#[test]
fn masks_strings_where_a_secret_may_stand() {
    let cases = [
        (r#"name = "web""#, "web", r#"name = "web""#),
        (
            r#"password = "S\"S" # S"#,
            "password",
            r#"password = "***" #***"#,
        ),
        (r#"password = "S"#, "password", r#"password = "***"#),
        (
            r#"token = "S${f("S")}${var.x}S""#,
            "var.x",
            r#"token = "***${var.x}***""#,
        ),
        (r#"url = "pg://u:S@db/x""#, "url", r#"url = "***""#),
        (
            "secrets = {\n  \"a\" = \"S\"\n}",
            "\"a\"",
            r#"  "a" = "***""#,
        ),
        ("secrets = {\n}\nname = \"web\"", "name", r#"name = "web""#),
        (
            "private_key = <<-E\n  S\n  E\n",
            "<<-E\n  S",
            "private_key = <<-E\n***",
        ),
        ("{\n\"password\": \"S\"\n}", "S", r#""password": "***""#),
        (
            r#"resource "random_password" "a" {"#,
            "resource",
            r#"resource "random_password" "a" {"#,
        ),
        (
            "variable \"v\" {\n default = \"S\"\n sensitive = true\n}",
            "default",
            r#" default = "***""#,
        ),
        (
            "import {\n id = \"S\"\n to = random_password.a\n}",
            "id",
            r#" id = "***""#,
        ),
    ];
    for (text, part, expected) in cases {
        assert_eq!(
            Excerpts::default().of(&span(text, part), false).text,
            expected
        );
    }
    let told = Excerpts::default().of(&span(r#"value = "SSSSSSSS" + x"#, "x"), true);
    assert_eq!(
        (&*told.text, &told.text[told.range]),
        (r#"value = "***" + x"#, "x")
    );
}

#[test]
fn any_span_of_any_text_can_be_shown() {
    let pieces = [
        "\"", "\\", "\n", "\r\n", "${", "}", "<<", "E", "é", "/*", "#", "token", " ", "\t",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let text = (0..random.usize(0..12)).map(|_| pieces[random.usize(..pieces.len())]);
        let source = Source::new("f.tf", text.collect::<String>());
        let span = Span::new(&source, random.usize(0..20)..random.usize(0..30));
        let text = diagnostics(&[Diagnostic::error("Bad").at(&span)], Style::PLAIN);
        assert!(text.contains("f.tf"), "{text}");
    }
}
