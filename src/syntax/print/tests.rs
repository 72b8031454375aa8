use fastrand::Rng;

use super::*;
use crate::diagnostic::Source;
use crate::syntax::{Expr, ExprKind, UnaryOp, parse_body};
use crate::value::Type;

/// `tofu fmt` leaves this text as it is.
const FORMATTED: &str = r#"# First line
# second line
resource "a_b" "c" {
  id     = a_b.other.id
  script = <<-EOT
    echo $${HOME}

      done
  EOT
  raw    = <<END
  EOT
  x
END
  tags = {
    Name    = "a\nb"
    "for"   = -1
    "a b/é" = [true, null]
  }
  empty = {}
  # Apart
  longer_name = []
  policy = jsonencode({
    Statement = [
      {
        Effect = "Allow"
      },
    ]
  })
  both = merge(
    {
      a = "1"
    },
    {},
  )

  nested {}
}
"#;

fn object(entries: &[(&str, Term)]) -> Term {
    Term::Object(
        entries
            .iter()
            .map(|(k, v)| ((*k).into(), v.clone()))
            .collect(),
    )
}

#[test]
fn lays_out_as_tofu_fmt_does() {
    let list = Value::tuple([true.into(), Value::null(Type::String)]);
    let tags = object(&[
        ("Name", "a\nb".into()),
        ("for", (&Value::from(-1)).into()),
        ("a b/é", (&list).into()),
    ]);
    let statements = Term::Tuple(vec![object(&[("Effect", "Allow".into())])]);
    let policy = vec![object(&[("Statement", statements)])];
    let both = vec![object(&[("a", "1".into())]), object(&[])];
    let items = vec![
        Item::attribute("id", Term::Raw("a_b.other.id".into())),
        Item::attribute("script", "echo ${HOME}\n\n  done\n"),
        Item::attribute("raw", "  EOT\n  x\n"),
        Item::attribute("tags", tags),
        Item::attribute("empty", object(&[])),
        Item::Comment("Apart".into()),
        Item::attribute("longer_name", Term::Tuple(vec![])),
        Item::attribute("policy", Term::Call("jsonencode".into(), policy)),
        Item::attribute("both", Term::Call("merge".into(), both)),
        Item::Blank,
        Item::block("nested", &[], vec![]),
    ];
    let file = [
        Item::Comment("First line\nsecond\rline".into()),
        Item::block("resource", &["a_b", "c"], items),
    ];
    assert_eq!(document(&file), FORMATTED);
}

fn random_text(rng: &mut Rng) -> String {
    const PIECES: [&str; 24] = [
        "\n", "\n", "\n", " ", "  ", "\t", "a", "for", "EOT", "$", "%", "{", "}", "${", "%{", "~",
        "\"", "\\", "#", "é", "\u{301}", "語", "\u{a0}", "-",
    ];
    let mut text: String = (0..rng.usize(..12))
        .map(|_| PIECES[rng.usize(..PIECES.len())])
        .collect();
    text += ["", "\n", "\n", "\r\n", "\u{1b}"][rng.usize(..5)];
    text
}

fn random_value(rng: &mut Rng, depth: usize) -> Value {
    let count = rng.usize(..5);
    match rng.usize(..if depth == 0 { 5 } else { 7 }) {
        0 => [Value::null(Type::Dynamic), true.into()][rng.usize(..2)].clone(),
        1 => rng.i64(-1000..1000).into(),
        2..5 => random_text(rng).into(),
        5 => Value::tuple((0..count).map(|_| random_value(rng, depth - 1))),
        _ => Value::object((0..count).map(|_| (random_text(rng), random_value(rng, depth - 1)))),
    }
}

fn constant(expr: &Expr) -> Value {
    match &*expr.kind {
        ExprKind::Literal(value) => value.clone(),
        ExprKind::Unary(UnaryOp::Negate, inner) => (-constant(inner).as_i64().unwrap()).into(),
        ExprKind::Tuple(items) => Value::tuple(items.iter().map(constant)),
        ExprKind::Object(pairs) => Value::object(
            pairs
                .iter()
                .map(|(key, value)| (constant(key).as_str().unwrap().to_owned(), constant(value))),
        ),
        other => panic!("text became syntax: {other:?}"),
    }
}

#[test]
fn what_is_printed_parses_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let (value, label) = (
            random_value(&mut rng, 3),
            Value::from(random_text(&mut rng)),
        );
        let items = vec![
            Item::Comment(random_text(&mut rng)),
            Item::attribute("a", &value),
        ];
        let text = document(&[Item::block("b", &[label.as_str().unwrap()], items)]);
        let file =
            parse_body(&Source::new("t.tf", &*text)).unwrap_or_else(|it| panic!("{it}\n{text}"));
        let block = file.content(&|_| None).unwrap().blocks.remove(0);
        let content = block.body.content(&|_| None).unwrap();
        assert_eq!(Some(&*block.labels[0].text), label.as_str(), "{text}");
        assert_eq!(content.attributes.len(), 1, "{text}");
        assert_eq!(constant(&content.attributes[0].expr), value, "{text}");
    }
}

#[test]
fn an_infinite_number_is_written_as_a_division() {
    for (number, expected) in [("Inf", "a = 1 / 0\n"), ("-Inf", "a = -1 / 0\n")] {
        let value = Value::from(crate::value::Number::parse(number).unwrap());
        assert_eq!(document(&[Item::attribute("a", &value)]), expected);
    }
}
