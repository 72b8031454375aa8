use fastrand::Rng;

use super::*;

/// Runs on a test thread's small stack, and walks and drops the tree there too.
#[test]
fn depth_is_limited_on_every_path() {
    let shapes = [
        ("a = ", "(", "1", ")"),
        ("a = ", "[", "1", "]"),
        ("a = ", "{a=", "1", "}"),
        ("a = ", "f(", "1", ")"),
        ("a = ", "x[", "1", "]"),
        ("a = ", "!", "x", ""),
        ("a = ", "\"${", "1", "}\""),
        ("a = ", "[for x in y : ", "1", "]"),
        ("a = ", "x ? 1 : ", "2", ""),
        ("a = ", "1 + ", "1", ""),
        ("a = x", "[*]", "", ""),
        ("", "b {\n", "", "}\n"),
    ];
    for (start, open, middle, close) in shapes {
        let text = |count| {
            format!(
                "{start}{}{middle}{}",
                open.repeat(count),
                close.repeat(count)
            )
        };
        show_body(&native(&text(120)).expect(open)).unwrap();
        let error = native(&text(20_000)).expect_err(open).to_string();
        assert!(error.contains("The limit is"), "{open}: {error}");
    }
    let directives = format!("a = \"{}\"", "%{if x}".repeat(20_000));
    let chains_in_parens = format!(
        "a = {}1{}",
        "(".repeat(100),
        format!("){}", "+1".repeat(400)).repeat(100)
    );
    for error in [
        native(&directives),
        native(&chains_in_parens),
        json(&"[".repeat(20_000)),
    ] {
        assert!(error.unwrap_err().to_string().contains("The limit is"));
    }
}

#[test]
fn width_is_not_depth() {
    let chain = ["1"; 400].join(" + ");
    let directives = "%{if x}y%{endif}".repeat(2000);
    let text = format!("a = [{}]\nb = \"{directives}\"", [&*chain; 20].join(", "));
    assert!(native(&text).is_ok());
}

const NATIVE: &str = r#"resource "a" "é" { # note
  b = [for k, v in x.*.y[0] : "${k}\u00e9 %{ if v ~} $${z} %{ else }${f(v...)}%{ endif }" if !v]
  c = <<-EOT
    語 ${a::b(1e3) ? { d = -1, "e" : null } : x[*].0}
    %{ for x in y }${x}%{ endfor }
  EOT
  /* x */ inner { f = (1 + 2) * 3 >= 4 }
}
"#;

const JSON: &str = r#"{"block": {"a": {"é": [{"b": "${x[\"y\"]}\u00e9%{ if z }語%{ endif }",
  "inner": {"c": [1.5e3, true, null, {"${d}": "${e.f}"}]}}]}}}"#;

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let alphabet: Vec<char> = "\"\\{}[]()$%~<-\n\r .,:=*/#0eé語\u{feff}".chars().collect();
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=characters.len());
        let end = characters.len().min(at + rng.usize(..12));
        match rng.usize(..8) {
            0 => characters.truncate(at),
            1..4 => drop(characters.drain(at..end)),
            4 => characters.extend_from_within(at..end),
            _ => characters.insert(at, alphabet[rng.usize(..alphabet.len())]),
        }
    }
    characters.into_iter().collect()
}

#[test]
fn mutated_input_parses_or_gets_an_error_with_a_place() {
    let mut rng = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..5000 {
        let source = Source::new("t", mutate([NATIVE, JSON][rng.usize(..2)], &mut rng));
        let results = [
            parse_body(&source).and_then(|body| show_body(&body)),
            parse_json_body(&source).and_then(|body| show_body(&body)),
            parse_template(&source).map(|expr| show(&expr)),
            parse_expression(&source).map(|expr| show(&expr)),
        ];
        for result in results {
            match result {
                Ok(_) => accepted += 1,
                Err(errors) => {
                    assert!(errors.iter().all(|it| it.span.is_some()), "{}", source.text)
                }
            }
        }
    }
    assert!(accepted > 500, "the mutations leave too little intact");
}
