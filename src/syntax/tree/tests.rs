use fastrand::Rng;

use super::*;
use crate::diagnostic::Source;
use crate::syntax::print::{Item, Term};

const SAMPLE: &str = r#"# Heading
resource "a" "é" { // note
  b    = [for k, v in x.*.y[0] : "${k}\" $${z} %{if v~} y %{else}${f(v...)}%{endif}" if !v]
  long = <<-EOT
    語 ${a::b(1e3) ? { d = -1, "e" : null } : x[*].0}
    EOT or not
  EOT

  /* two
     lines */
  c {
    d = 1 - -2 # why
    e = {}     # how
  }
}
"#;

fn formatted(text: &str) -> String {
    format(&Source::new("main.tf", text)).unwrap()
}

/// `SAMPLE` with a few pieces of itself, or awkward characters, put in or taken out.
fn damaged(random: &mut Rng) -> String {
    let mut characters: Vec<char> = SAMPLE.chars().collect();
    for _ in 0..random.usize(0..6) {
        let (at, from) = (
            random.usize(..characters.len()),
            random.usize(..characters.len()),
        );
        let end = characters.len().min(from + random.usize(1..9));
        match random.u8(0..3) {
            0 => drop(characters.drain(from..end)),
            1 => drop(characters.splice(at..at, characters[from..end].to_vec())),
            _ => characters.insert(
                at,
                random
                    .choice("\t \r\n\"\\$%{}#~<\u{feff}".chars().collect::<Vec<_>>())
                    .unwrap(),
            ),
        }
    }
    let text = String::from_iter(characters);
    match random.bool() {
        true => text.replace('\n', "\r\n"),
        false => text,
    }
}

#[test]
fn parsing_and_printing_changes_no_byte() {
    for seed in 0..5000 {
        let text = damaged(&mut Rng::with_seed(seed));
        assert_eq!(Tree::of(&text).to_string(), text, "seed {seed}");
    }
}

#[test]
fn formatting_keeps_a_file_valid_and_a_second_time_changes_nothing() {
    let mut valid = 0;
    for seed in 0..5000 {
        if let Ok(once) = format(&Source::new("main.tf", damaged(&mut Rng::with_seed(seed)))) {
            assert_eq!(formatted(&once), once, "seed {seed}");
            valid += 1;
        }
    }
    assert!(valid > 1000, "only {valid} were valid");
}

#[test]
fn scrambled_spacing_is_put_right() {
    for seed in 0..200 {
        let (mut random, mut tree) = (Rng::with_seed(seed), Tree::of(SAMPLE));
        for token in tree.tokens.iter_mut().filter(|it| !it.space.is_empty()) {
            token.space = [" ", "\t", "    "][random.usize(..3)].into();
        }
        assert_eq!(formatted(&tree.to_string()), SAMPLE, "seed {seed}");
    }
}

#[test]
fn outdated_syntax_is_replaced() {
    for (old, new) in [
        ("a = \"${b}\"\n", "a = b\n"),
        ("a = \"${f(\"${b}\")}\"\n", "a = f(\"${b}\")\n"),
        ("a = \"${b}${c}\"\n", "a = \"${b}${c}\"\n"),
        ("a = \"${b ?\nc : d}\"\n", "a = (b ?\nc : d)\n"),
        ("a = \"${(1) +\n(2)}\"\n", "a = ((1) +\n(2))\n"),
        ("a = \"${1 # c\n+ 2}\"\n", "a = (1 # c\n+ 2)\n"),
        ("resource a b {}\n", "resource \"a\" \"b\" {}\n"),
        (
            "variable v { type = \"map\" }\n",
            "variable \"v\" { type = map(string) }\n",
        ),
        (
            "variable v { type = list }\n",
            "variable \"v\" { type = list(any) }\n",
        ),
        ("b { type = \"string\" }\n", "b { type = \"string\" }\n"),
    ] {
        assert_eq!(formatted(old), new);
    }
}

/// `@` in `text` marks the offset that `change` gets.
#[track_caller]
fn check(
    dialect: Dialect,
    text: &str,
    expected: &str,
    change: impl Fn(&Editor, usize) -> Option<Edit>,
) {
    for newline in ["\n", "\r\n"]
        .into_iter()
        .filter(|it| *it == "\n" || text.contains('\n'))
    {
        let marked = text.replace('\n', newline);
        let text = marked.replace('@', "");
        let editor = Editor::new(&text, 0..text.len(), dialect);
        let edit = change(&editor, marked.find('@').unwrap()).unwrap();
        assert_eq!(edit.applied_to(&text), expected.replace('\n', newline));
    }
}

#[test]
fn removing_leaves_no_comma_or_blank_line_behind() {
    for (text, expected) in [
        (
            "b {\n  # kept\n  @a = 1 # gone\n  c = 2\n}\n",
            "b {\n  # kept\n  c = 2\n}\n",
        ),
        (
            "b {\n  a = 1\n\n  @c {\n    d = 2\n  }\n}\n",
            "b {\n  a = 1\n}\n",
        ),
        ("b {\n  @a = <<X\n}\nX\n\n  c = 2\n}\n", "b {\n  c = 2\n}\n"),
        ("b { @a = 1 }", "b {}"),
        ("a = [1, @2, # kept\n  3]", "a = [1, # kept\n  3]"),
        ("a = [\n  1, # kept\n  @2]", "a = [\n  1, # kept\n  ]"),
        ("a = [@1, 2]", "a = [2]"),
        ("a = [1, @f(2, 3)]", "a = [1]"),
        ("a = [\n  1,\n  @2,\n]", "a = [\n  1,\n]"),
        ("a = { b = 1, @\"c\" = 2 }", "a = { b = 1 }"),
    ] {
        check(Dialect::Native, text, expected, |editor, at| {
            editor.remove(at)
        });
    }
    let json = "{\n  \"a\": 1,\n  @\"b\": 2\n}";
    check(Dialect::JsonText, json, "{\n  \"a\": 1\n}", |editor, at| {
        editor.remove(at)
    });
}

#[test]
fn a_new_argument_lines_up_or_stands_apart() {
    for (text, expected) in [
        (
            "b @{\n  first = 1 # why\n\n  c {}\n}\n",
            "b {\n  first = 1 # why\n  new   = \"x\"\n\n  c {}\n}\n",
        ),
        ("b @{\n\ta = 1\n}\n", "b {\n\ta = 1\n\n\tnew = \"x\"\n}\n"),
        ("b @{\n  c {}\n}\n", "b {\n  new = \"x\"\n\n  c {}\n}\n"),
        ("b @{}\n", "b {\n  new = \"x\"\n}\n"),
        ("b @{ a = 1 }\n", "b {\n  a = 1\n\n  new = \"x\"\n}\n"),
    ] {
        check(Dialect::Native, text, expected, |editor, at| {
            editor.add_argument(at, "new", &"x".into())
        });
    }
}

#[test]
fn entries_and_items_follow_the_style_of_their_neighbours() {
    let one = Term::Raw("1".into());
    for (dialect, text, expected) in [
        (Dialect::Native, "a = @{}", "a = { k = 1 }"),
        (Dialect::Native, "a = @{ b = 2 }", "a = { b = 2, k = 1 }"),
        (
            Dialect::Native,
            "a = @{\n  bb = 2,\n}",
            "a = {\n  bb = 2,\n  k  = 1,\n}",
        ),
        (
            Dialect::JsonText,
            "@{\n  \"b\": 2\n}",
            "{\n  \"b\": 2,\n  \"k\": 1\n}",
        ),
    ] {
        check(dialect, text, expected, |editor, at| {
            editor.add_entry(at, "k", &one)
        });
    }
    for (text, expected) in [
        ("a = @[]", "a = [1]"),
        ("a = @[2, 3]", "a = [2, 3, 1]"),
        ("a = @[\n  2,\n]", "a = [\n  2,\n  1,\n]"),
        ("a = @[\n  2 # two\n]", "a = [\n  2, # two\n  1\n]"),
    ] {
        check(Dialect::Native, text, expected, |editor, at| {
            editor.add_item(at, Neighbour::None, &one)
        });
    }
    check(Dialect::Native, "a = @[2]", "a = [1, 2]", |editor, at| {
        editor.add_item(at, Neighbour::Before(at + 1), &one)
    });
}

#[test]
fn a_new_block_is_set_off_by_a_blank_line_and_its_text_stays_text() {
    let block = Item::block("c", &[], vec![Item::attribute("d", "${x}")]);
    let expected = "b {\n  a = 1\n\n  c {\n    d = \"$${x}\"\n  }\n}\n";
    check(
        Dialect::Native,
        "b @{\n  a = 1\n}\n",
        expected,
        |editor, at| editor.add_block(at, Neighbour::None, &block),
    );
}
