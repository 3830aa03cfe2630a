//! Contexts, and the lines that they write.

use quda::*;
use std::cell::RefCell;

thread_local!(static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// The lines that the library has written on this thread since the last call.
pub fn take_log() -> Vec<String> {
    LOG.take()
}

pub fn context_on(grid: Grid) -> Context {
    log::set_sink(Some(Box::new(|line| {
        println!("{line}");
        LOG.with_borrow_mut(|lines| lines.push(line.into()));
    })));
    Context::new(None, grid).unwrap()
}

pub fn context() -> Context {
    context_on(Grid::single())
}

pub fn exchanging(dimensions: [bool; 4]) -> Context {
    context_on(Grid::single().with_self_exchange(dimensions))
}
