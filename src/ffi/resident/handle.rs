//! The table of live fields. A number is never issued twice, even after `endQuda`.

use std::collections::BTreeMap;
use std::ptr::{null_mut, without_provenance_mut};

use parking_lot::Mutex;

use super::clover::Term;
use super::gauge::Links;
use super::*;
use crate::Error;

/// A batch of fermion fields on the device.
pub struct QudaSpinorField;

/// Links on the device.
pub struct QudaGaugeField;

/// A clover term on the device. It makes and keeps its own inverse.
pub struct QudaCloverField;

pub(super) enum Entry {
    Spinor(Spinor),
    Gauge(Links),
    Clover(Term),
}

impl Entry {
    fn kind(&self) -> &'static str {
        match self {
            Entry::Spinor(_) => QudaSpinorField::KIND,
            Entry::Gauge(_) => QudaGaugeField::KIND,
            Entry::Clover(_) => QudaCloverField::KIND,
        }
    }
}

struct Table {
    live: BTreeMap<usize, Entry>,
    /// The latest number.
    issued: usize,
    /// Numbers up to this one date from before the latest `endQuda`.
    ended: usize,
}

static TABLE: Mutex<Table> = Mutex::new(Table { live: BTreeMap::new(), issued: 0, ended: 0 });

fn end_all() {
    let mut table = TABLE.lock();
    table.ended = table.issued;
    table.live.clear();
}

/// A kind of handle. `name` is the argument's name in the header.
pub(super) trait Handle: Sized {
    type Field;
    const KIND: &str;

    fn entry(field: Self::Field) -> Entry;
    fn field(entry: &Entry) -> Option<Self::Field>;

    /// Stores in `*place` a handle to the field that `make` returns, or null if that fails.
    unsafe fn create(name: &str, place: *mut *mut Self, make: impl FnOnce() -> Result<Self::Field>) -> Result<()> {
        // SAFETY: the caller's pointer.
        let place = unsafe { pointer::write(name, place) }?;
        *place = null_mut();
        let entry = Self::entry(make()?);
        let mut table = TABLE.lock();
        if table.issued == table.ended {
            state::on_end(end_all);
        }
        table.issued += 1;
        let number = table.issued;
        table.live.insert(number, entry);
        *place = without_provenance_mut(number);
        Ok(())
    }

    fn get(name: &str, handle: *const Self) -> Result<Self::Field> {
        let (table, number) = (TABLE.lock(), handle.addr());
        let Some(entry) = table.live.get(&number) else {
            return Err(match number {
                0 => Error::Invalid(format!("{name} is null")),
                _ if number <= table.ended => Error::State(format!("{name} was freed by endQuda")),
                _ if number <= table.issued => Error::Invalid(format!("{name} was destroyed")),
                _ => Error::Invalid(format!("{name} is not a handle")),
            });
        };
        Self::field(entry).ok_or_else(|| {
            let (found, wanted) = (entry.kind(), Self::KIND);
            Error::Invalid(format!("{name} is a {found} field, not a {wanted} field"))
        })
    }

    fn get_unless_null(name: &str, handle: *const Self) -> Result<Option<Self::Field>> {
        let present = !handle.is_null();
        present.then(|| Self::get(name, handle)).transpose()
    }

    /// Lets a handle stand for the field that `make` returns, given the present one.
    fn replace(name: &str, handle: *mut Self, make: impl FnOnce(Self::Field) -> Result<Self::Field>) -> Result<()> {
        let entry = Self::entry(make(Self::get(name, handle)?)?);
        TABLE.lock().live.insert(handle.addr(), entry);
        Ok(())
    }

    /// Null and handles from before `endQuda` are let pass, so that destructors may run late.
    fn destroy(name: &str, handle: *mut Self) -> Result<()> {
        if handle.addr() > TABLE.lock().ended {
            Self::get(name, handle)?;
            TABLE.lock().live.remove(&handle.addr());
        }
        Ok(())
    }
}

macro_rules! handle {
    ($handle:ty, $kind:literal, $variant:ident($field:ty)) => {
        impl Handle for $handle {
            type Field = $field;
            const KIND: &str = $kind;

            fn entry(field: $field) -> Entry {
                Entry::$variant(field)
            }

            fn field(entry: &Entry) -> Option<$field> {
                match entry {
                    Entry::$variant(field) => Some(field.clone()),
                    _ => None,
                }
            }
        }
    };
}

handle!(QudaSpinorField, "spinor", Spinor(Spinor));
handle!(QudaGaugeField, "gauge", Gauge(Links));
handle!(QudaCloverField, "clover", Clover(Term));
