//! The macros that declare C enums and structs. The header generator reads their input as well.

/// Declares each enum as a wrapped `int`, and its values as constants.
macro_rules! c_enums {
    ($($(#[$doc:meta])* pub enum $type:ident { $($(#[$note:meta])* $name:ident = $value:expr,)+ })+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $type(pub std::ffi::c_int);

        $($(#[$note])* pub const $name: $type = $type($value);)+

        impl $crate::ffi::abi::CEnum for $type {
            const NAME: &str = stringify!($type);

            fn name(self) -> Option<&'static str> {
                let names = [$(($name, stringify!($name))),+];
                names.iter().find(|(value, _)| *value == self).map(|(_, name)| *name)
            }
        }

        impl From<$type> for std::ffi::c_int {
            fn from(value: $type) -> Self {
                value.0
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                match $crate::ffi::abi::CEnum::name(*self) {
                    Some(name) => out.write_str(name),
                    None => write!(out, "{}", self.0),
                }
            }
        }
    )+};
}
pub(crate) use c_enums;

/// Declares structs of numbers and pointers. A member's default follows its type, or is zero.
macro_rules! c_structs {
    ($($(#[$doc:meta])* pub struct $type:ident {
        $($(#[$note:meta])* pub $member:ident: $kind:ty $(= $default:expr)?,)+
    })+) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug)]
        pub struct $type {
            $($(#[$note])* pub $member: $kind,)+
        }

        impl Default for $type {
            fn default() -> Self {
                #[allow(unused_mut)]
                // SAFETY: zero is a value of every number and raw pointer.
                let mut value: Self = unsafe { std::mem::zeroed() };
                $($(value.$member = $default;)?)+
                value
            }
        }

        impl $crate::ffi::abi::CStruct for $type {
            const NAME: &str = stringify!($type);

            fn members(&self) -> Vec<(&'static str, &dyn std::fmt::Debug)> {
                vec![$((stringify!($member).trim_start_matches("r#"), &self.$member)),+]
            }
        }
    )+};
}
pub(crate) use c_structs;
