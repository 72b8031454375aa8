//! Whole commands against in-process providers, so that these tests need no lab.

mod cloud;
mod displaced;
mod matching;
mod project;
mod roots;
mod safety;
mod scenario;
