//! Names in which `*` stands for any text.

pub fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let first = pieces.next().unwrap_or_default();
    let Some(last) = pieces.next_back() else {
        return name == first;
    };
    let middle = name.strip_prefix(first);
    let middle = middle.and_then(|rest| rest.strip_suffix(last));
    let found = middle
        .and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)));
    found.is_some()
}
