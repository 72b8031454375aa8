//! Finding one type that several types all convert to.

use std::collections::{BTreeMap, HashSet};

use super::{Name, Type, converted_type};

/// Dynamic where the answer depends on values whose types are not known yet.
pub fn unify(types: &[Type]) -> Option<Type> {
    common(types.iter())
}

fn common<'a>(mut types: impl Iterator<Item = &'a Type>) -> Option<Type> {
    let first = types.next()?;
    let mut seen = HashSet::new();
    let others = types.filter(|ty| *ty != first && seen.insert(*ty));
    let distinct: Vec<&Type> = [first].into_iter().chain(others).collect();
    if distinct.len() == 1 {
        return Some(first.clone());
    }
    let typed = || distinct.iter().filter(|ty| ***ty != Type::Dynamic);
    let undecided = typed().count() < distinct.len();
    let all = |kind: fn(&Type) -> bool| typed().all(|ty| kind(ty));
    let any = |kind: fn(&Type) -> bool| typed().any(|ty| kind(ty));
    let list = |ty: &Type| matches!(ty, Type::List(_));
    let set = |ty: &Type| matches!(ty, Type::Set(_));
    let map = |ty: &Type| matches!(ty, Type::Map(_));
    let tuple = |ty: &Type| matches!(ty, Type::Tuple(_));
    let object = |ty: &Type| matches!(ty, Type::Object(_));

    if undecided && (all(list) || all(set) || all(map) || all(tuple) || all(object)) {
        Some(Type::Dynamic)
    } else if all(list) {
        collection(&distinct, Type::list)
    } else if all(set) {
        collection(&distinct, Type::set)
    } else if all(map) {
        collection(&distinct, Type::map)
    } else if all(tuple) {
        tuples(&distinct)
    } else if all(object) {
        objects(&distinct)
    } else if any(tuple) && any(object) {
        None
    } else if !undecided && all(|ty| matches!(ty, Type::List(_) | Type::Tuple(_))) {
        mixed(&distinct, Type::list).or_else(|| most_general(distinct))
    } else if !undecided && all(|ty| matches!(ty, Type::Map(_) | Type::Object(_))) {
        mixed(&distinct, Type::map).or_else(|| most_general(distinct))
    } else {
        most_general(distinct)
    }
}

fn members(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Tuple(elements) => elements.iter().collect(),
        Type::Object(attributes) => attributes.values().collect(),
        _ => ty.element().into_iter().collect(),
    }
}

fn accepts_all(candidate: &Type, types: &[&Type]) -> bool {
    let converts = |ty: &&Type| converted_type(ty, candidate).is_some();
    types.iter().all(converts)
}

fn collection(types: &[&Type], of: fn(Type) -> Type) -> Option<Type> {
    let candidate = of(common(types.iter().flat_map(|ty| members(ty)))?);
    accepts_all(&candidate, types).then_some(candidate)
}

/// Tuples beside lists, or objects beside maps: the former become one collection first.
fn mixed(types: &[&Type], of: fn(Type) -> Type) -> Option<Type> {
    let (mut collections, structures): (Vec<&Type>, Vec<&Type>) =
        types.iter().partition(|ty| ty.element().is_some());
    let merged = collection(&structures, of)?;
    collections.push(&merged);
    collection(&collections, of)
}

fn tuples(types: &[&Type]) -> Option<Type> {
    let rows: Vec<_> = types.iter().map(|ty| members(ty)).collect();
    let width = rows.first()?.len();
    if rows.iter().any(|row| row.len() != width) {
        return collection(types, Type::list);
    }
    let column = |index| common(rows.iter().filter_map(|row| row.get(index).copied()));
    Some(Type::Tuple((0..width).map(column).collect::<Option<_>>()?))
}

fn objects(types: &[&Type]) -> Option<Type> {
    let rows: Vec<&BTreeMap<Name, Type>> = (types.iter())
        .filter_map(|ty| match ty {
            Type::Object(attributes) => Some(&**attributes),
            _ => None,
        })
        .collect();
    let first = rows.first()?;
    if rows.iter().any(|row| !row.keys().eq(first.keys())) {
        return collection(types, Type::map);
    }
    let column = |name: &Name| {
        let ty = common(rows.iter().filter_map(|row| row.get(name)))?;
        Some((name.clone(), ty))
    };
    let attributes: Vec<_> = first.keys().map(column).collect::<Option<_>>()?;
    Some(Type::object(attributes))
}

/// The one of `types` that takes all the others and loses least.
fn most_general(mut types: Vec<&Type>) -> Option<Type> {
    types.sort_by_cached_key(|ty| narrowness(ty));
    let found = types.iter().find(|ty| accepts_all(ty, &types))?;
    Some((*found).clone())
}

fn narrowness(ty: &Type) -> Vec<u8> {
    let own = match ty {
        Type::String | Type::List(_) | Type::Map(_) => 0,
        Type::Bool | Type::Number | Type::Tuple(_) | Type::Object(_) => 1,
        Type::Set(_) => 2,
        Type::Dynamic => 3,
    };
    let inner = members(ty).into_iter().flat_map(narrowness);
    [own].into_iter().chain(inner).collect()
}

#[cfg(test)]
mod tests {
    use crate::value::Type::{self, Bool, Dynamic, Number, String};
    use crate::value::unify;

    #[test]
    fn finds_the_type_that_terraform_finds() {
        let object = |name, ty| Type::object([(name, ty)]);
        let cases = [
            (vec![], None),
            (vec![Number, String, Bool], Some(String)),
            (vec![Number, Bool], None),
            (vec![Dynamic, Number], Some(Number)),
            (vec![Dynamic, Type::list(Number)], Some(Dynamic)),
            (
                vec![Type::tuple([]), Type::tuple([Number])],
                Some(Type::list(Number)),
            ),
            (
                vec![Type::tuple([]), Type::set(Number)],
                Some(Type::set(Number)),
            ),
            (
                vec![Type::set(String), Type::list(Number)],
                Some(Type::list(Number)),
            ),
            (
                vec![object("a", Number), object("a", String)],
                Some(object("a", String)),
            ),
            (
                vec![object("a", Number), object("b", String)],
                Some(Type::map(String)),
            ),
            (vec![object("a", Number), Type::tuple([])], None),
        ];
        for (types, expected) in cases {
            assert_eq!(unify(&types), expected, "{types:?}");
        }
    }
}
