use super::*;
use crate::state::tests::{FIXTURE, address};

fn read(text: &str) -> Result<Snapshot> {
    parse_file("s.tfstate", text.as_bytes())
}

#[test]
fn the_fixture_is_printed_as_it_was_read() {
    let snapshot = read(FIXTURE).unwrap();
    assert_eq!(print_snapshot(&snapshot), FIXTURE);
    let entry = &snapshot.state.instances[&address("cloud_db.main[0]")];
    let object = entry.current.as_ref().unwrap();
    assert_eq!(object.sensitive[0].to_string(), r#"keys[0]["k"]"#);
    assert_eq!((entry.deposed.len(), entry.notes.len()), (1, 1));
    // Saved plans hold this, so it must not change.
    assert_eq!(
        snapshot.state.digest(),
        "704b32057186379271ffb3d1347d6b537ef494c0872c749a07826326996c3e7b"
    );
    assert!(object.tainted && !format!("{snapshot:?}").contains("s3cret"));
}

#[test]
fn layout_and_encoding_make_no_difference() {
    let tree: serde_json::Value = serde_json::from_str(FIXTURE).unwrap();
    let spaced = serde_json::to_string_pretty(&tree)
        .unwrap()
        .replace('\n', "\r\n");
    let marked = format!("\u{feff}{spaced}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [spaced.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(parse_file("s", bytes).unwrap(), read(FIXTURE).unwrap());
    }
}

#[test]
fn notes_are_dropped_once_the_object_is_edited() {
    let state = parse(&FIXTURE.replace(r#""db-2","keys""#, r#""db-3","keys""#)).unwrap();
    assert_eq!(state.instances[&address("cloud_db.main[0]")].notes, []);
}

#[test]
fn unusable_files_are_named_for_what_they_are() {
    let edited = |old: &str, new: &str| FIXTURE.replacen(old, new, 1);
    for (text, message) in [
        (
            r#"{"version":3,"modules":[]}"#.into(),
            "before Terraform 0.12",
        ),
        (r#"{"version":5,"resources":{}}"#.into(), "format version 5"),
        (
            r#"{"encrypted_data":"x","encryption_version":"v0"}"#.into(),
            "encrypted",
        ),
        (r#"{"name":"x"}"#.into(), "not a state"),
        ("<html>".into(), "line 1 column 1"),
        (FIXTURE[..900].into(), "cut short"),
        (
            edited(r#""version": 1"#, r#""version": 2, "journal": []"#),
            "`reconcile` key has version 2",
        ),
        (
            edited(r#""serial": 7"#, r#""serial": "s3cret""#),
            "Expected u64 at line 4",
        ),
        (edited(r#""tainted""#, r#""s3cret""#), "`tainted`"),
        (
            edited(r#""deposed": "00c0ffee","#, ""),
            "cloud_db.main[0]: It is listed twice",
        ),
        (
            edited(r#""index_key": 0"#, r#""index_key": -1"#),
            "`index_key`",
        ),
        (
            edited(r#""type": "string""#, r#""type": "number""#),
            r#"output "token""#,
        ),
        (
            edited(
                r#"provider[\"registry.opentofu.org/acme/cloud\"]"#,
                "provider.cloud",
            ),
            "0.13",
        ),
    ] {
        let error = read(&text).unwrap_err();
        let shown = error.to_string();
        assert!(
            shown.contains(message) && !shown.contains("s3cret"),
            "{shown}"
        );
        assert!(error[0].help.is_some());
    }
}

#[test]
fn whatever_is_read_after_damage_survives_another_round_trip() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = bytes[rng.usize(..bytes.len())],
            _ => drop(bytes.drain(at..(at + rng.usize(..40)).min(bytes.len()))),
        }
        if let Ok(snapshot) = parse_file("s", &bytes) {
            assert_eq!(read(&print_snapshot(&snapshot)).unwrap(), snapshot);
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn unchecked_notes_are_stored_where_the_first_release_skips_them() {
    let text = include_str!("../../../tests/fixtures/formats/state-v4-unchecked.tfstate");
    let state = read(text).unwrap().state;
    let notes = &state.instances[&address("cloud_db.main[0]")].notes;
    let kinds: Vec<_> = notes.iter().map(|note| note.evidence.name()).collect();
    assert_eq!(kinds, ["assumed", "unchecked"]);

    let printed: serde_json::Value = serde_json::from_str(&print(&state)).unwrap();
    let stored = &printed["reconcile"]["notes"][0];
    assert_eq!(stored["notes"].as_array().unwrap().len(), 1);
    assert_eq!(stored["unchecked"][0]["evidence"], "unchecked");
}
