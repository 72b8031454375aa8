use fastrand::Rng;

use crate::value::{Number, Type, Value, json, msgpack};

fn number(text: &str) -> Value {
    Number::parse(text).unwrap().into()
}

fn ty(text: &str) -> Type {
    json::type_from_json(text).unwrap()
}

fn random_type(rng: &mut Rng, depth: usize) -> Type {
    let mut inner = Rng::with_seed(rng.u64(..));
    let mut child = || random_type(&mut inner, depth - 1);
    match rng.usize(..if depth == 0 { 3 } else { 8 }) {
        0 => Type::Bool,
        1 => Type::Number,
        2 => Type::String,
        3 => Type::list(child()),
        4 => Type::set(child()),
        5 => Type::map(child()),
        6 => Type::tuple((0..rng.usize(..4)).map(|_| child())),
        _ => Type::object((0..rng.usize(..4)).map(|n| (format!("a{n}"), child()))),
    }
}

fn random_value(rng: &mut Rng, ty: &Type) -> Value {
    let count = rng.usize(..4);
    let text = |rng: &mut Rng| -> String { (0..rng.usize(..40)).map(|_| rng.char(..)).collect() };
    match ty {
        _ if rng.usize(..8) == 0 => Value::null(ty.clone()),
        Type::Dynamic | Type::Bool => rng.bool().into(),
        Type::Number => number(&format!(
            "{}e{}",
            rng.i64(..) >> rng.u8(..64),
            rng.i8(-5..5)
        )),
        Type::String => text(rng).into(),
        Type::List(of) => Value::list((**of).clone(), (0..count).map(|_| random_value(rng, of))),
        Type::Set(of) => Value::set((**of).clone(), (0..count).map(|_| random_value(rng, of))),
        Type::Map(of) => {
            let entries = (0..count).map(|_| (text(rng), random_value(rng, of)));
            Value::map((**of).clone(), entries)
        }
        Type::Tuple(types) => Value::tuple(types.iter().map(|ty| random_value(rng, ty))),
        Type::Object(types) => Value::object(
            types
                .iter()
                .map(|(n, ty)| (n.clone(), random_value(rng, ty))),
        ),
    }
}

#[test]
fn values_survive_both_codecs_and_damage_never_panics() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let own = random_type(rng, 3);
        let value = random_value(rng, &own);
        for ty in [&own, &Type::Dynamic] {
            let mut packed = msgpack::encode(&value, ty).unwrap();
            let text = json::encode(&value, ty).unwrap();
            for back in [msgpack::decode(&packed, ty), json::decode(&text, ty)] {
                let back = back.unwrap();
                assert_eq!((&back, back.ty()), (&value, own.clone()), "seed {seed}");
            }
            let at = rng.usize(..packed.len());
            assert!(at == 0 || msgpack::decode(&packed[..at], ty).is_err());
            packed[at] = rng.u8(..);
            if let Ok(other) = msgpack::decode(&packed, ty) {
                assert!(msgpack::encode(&other, ty).is_ok(), "seed {seed}");
            }
        }
    }
}

#[test]
fn msgpack_bytes_are_those_that_providers_expect() {
    for (value, type_json, bytes) in [
        (number("300"), r#""number""#, &b"\xcd\x01\x2c"[..]),
        (number("0.5"), r#""number""#, b"\xcb\x3f\xe0\0\0\0\0\0\0"),
        (number("0.1"), r#""number""#, b"\xa30.1"),
        (number("-Inf"), r#""number""#, b"\xcb\xff\xf0\0\0\0\0\0\0"),
        (number("1e19"), r#""number""#, b"\xb410000000000000000000"),
        (Value::unknown(Type::Dynamic), r#""dynamic""#, b"\xd4\0\0"),
        (Value::null(Type::Dynamic), r#""dynamic""#, b"\xc0"),
        (true.into(), r#""dynamic""#, b"\x92\xc4\x06\"bool\"\xc3"),
    ] {
        assert_eq!(msgpack::encode(&value, &ty(type_json)).unwrap(), bytes);
        assert_eq!(msgpack::decode(bytes, &ty(type_json)).unwrap(), value);
    }
    let refined = msgpack::decode(b"\xc7\x03\x0c\x81\x01\xc2", &Type::String);
    assert!(!refined.unwrap().is_known());
}

#[test]
fn errors_name_the_path_and_never_the_value() {
    let object = ty(r#"["object",{"a":["list","number"],"b":"bool"}]"#);
    for (bytes, message) in [
        (
            &b"\x82\xa1b\xc3\xa1a\x91\xa6s3cret"[..],
            "a[0]: expected number",
        ),
        (b"\x81\xa1b\xc3", "a: this attribute is missing"),
        (b"\x82\xa1b\xc3\xa1b\xc3", "a: this attribute is missing"),
        (b"\x81\xa1c\xc3", "c: the schema has no such attribute"),
        (
            b"\x81\xa1a\xdd\xff\xff\xff\xff",
            "a[0]: the data ends in the middle of a value",
        ),
    ] {
        assert_eq!(
            msgpack::decode(bytes, &object).unwrap_err().to_string(),
            message
        );
    }
    let error = json::decode(r#"{"b":"s3cret"}"#, &object).unwrap_err();
    assert_eq!(error.to_string(), "b: expected bool");
}

#[test]
fn nesting_is_limited() {
    let wrapped = b"\x92\xc4\x09\"dynamic\"".repeat(10_000);
    let deep = "[".repeat(2_000) + &"]".repeat(2_000);
    let deep_type = r#"["list","#.repeat(2_000) + "\"bool\"" + &"]".repeat(2_000);
    for error in [
        msgpack::decode(&wrapped, &Type::Dynamic).unwrap_err(),
        json::decode_implied(&deep).unwrap_err(),
        json::type_from_json(deep_type).unwrap_err(),
    ] {
        assert_eq!(error.message, "nested more than 256 levels deep");
    }
}

#[test]
fn implied_json_keeps_every_digit() {
    let text = r#"{"a":[123456789012345678901234567890.5,null,"x"],"b":true}"#;
    let value = json::decode_implied(&format!(" {text}\n")).unwrap();
    assert_eq!(json::to_json(&value).to_string(), text);
}
