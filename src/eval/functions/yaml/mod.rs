//! `yamlencode` and `yamldecode`.

mod decode;
mod encode;

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new(
        "yamlencode",
        &[ANY.or_null().or_untyped().wholly_known()],
        STRING,
        |call| Ok(encode::document(&call[0])?.into()),
    )
    .nullable()
    .remembered(),
    Function::new("yamldecode", &[STRING], ANY, |call| {
        decode::document(call.text(0))
    })
    .nullable(),
];
