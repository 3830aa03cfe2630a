//! Generates the Fortran files in `include/` from the C headers.

use std::{env, fs};

use super::{committed, include_folder};

const NOTICE: &str = "Generated from the C headers by tests/fortran_module; do not edit.";

/// Members that the module `quda_fortran` calls otherwise than C does.
const RENAMED: &[(&str, &str)] = &[
    ("type", "link_type"),
    ("max_hq_res_restart_total", "max_hq_res_increase_total"),
    ("gcrNkrylov", "gcr_nkrylov"),
    ("n_ev", "nev"),
];

const LAST_ERROR: &str = "\
  ! The message of lastErrorCuda.
  function quda_last_error() result(message)
    character(:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(lastErrorCuda(), letters, [huge(0)])
    message = ''
    do while (letters(len(message) + 1) /= c_null_char)
      message = message // letters(len(message) + 1)
    end do
  end function
";

/// A member, an argument, or a function's name and result, such as `const int *dims`.
struct Variable {
    base: String,
    pointers: usize,
    name: String,
    lengths: Vec<String>,
}

impl Variable {
    fn parse(text: &str) -> Self {
        let mut parts = text.split('[');
        let mut words: Vec<_> =
            parts.next().unwrap().split([' ', '\n', '*']).filter(|word| !["", "const"].contains(word)).collect();
        Self {
            name: words.pop().unwrap().into(),
            base: words.join(" "),
            pointers: text.matches('*').count(),
            lengths: parts.rev().map(|part| part.replace(']', "")).collect(),
        }
    }
}

#[derive(Default)]
struct Interface {
    constants: Vec<(String, String)>,
    enums: Vec<String>,
    callbacks: Vec<String>,
    structs: Vec<(String, Vec<Variable>)>,
    functions: Vec<(Variable, Vec<Variable>)>,
}

fn without_comments(header: &str) -> String {
    let after_comments = header.split("/*").skip(1);
    after_comments.map(|part| part.split_once("*/").unwrap().1).collect()
}

impl Interface {
    fn of(headers: &[&str]) -> Self {
        let mut interface = Self::default();
        for (_, header) in committed().iter().filter(|(name, _)| headers.contains(name)) {
            let mut statement = String::new();
            for line in without_comments(header).lines() {
                if let Some(definition) = line.strip_prefix("#define ") {
                    interface.add_constant(definition, " ");
                } else if !line.starts_with('#') && !line.contains("extern \"C\"") {
                    statement += line;
                    if line.ends_with(';') && statement.contains('{') == statement.contains('}') {
                        interface.add(std::mem::take(&mut statement).trim_end_matches(';'));
                    }
                }
            }
        }
        interface
    }

    fn add_constant(&mut self, definition: &str, separator: &str) {
        let (name, value) = definition.trim().split_once(separator).unwrap();
        // Shifts have no spelling that both languages share.
        if !value.contains("<<") {
            self.constants.push((name.into(), value.into()));
        }
    }

    fn add(&mut self, statement: &str) {
        let between = |open, close| {
            let rest = statement.split_once(open)?.1;
            rest.split_once(close)
        };
        if let Some((body, name)) = between("{", "} ") {
            if statement.starts_with("typedef enum") {
                self.enums.push(name.into());
                let values = body.split_terminator(',');
                values.for_each(|value| self.add_constant(value, " = "));
            } else {
                let members = body.split_terminator(';').map(Variable::parse);
                self.structs.push((name.into(), members.collect()));
            }
        } else if statement.starts_with("typedef") {
            self.callbacks.extend(between("(*", ")").map(|(name, _)| name.into()));
        } else if !statement.starts_with("extern") {
            // `extern` marks the calls that are not implemented.
            let (head, arguments) = statement.trim_end_matches(')').split_once('(').unwrap();
            let arguments = arguments.split(',').filter(|text| *text != "void");
            self.functions.push((Variable::parse(head), arguments.map(Variable::parse).collect()));
        }
    }

    /// The Fortran type of a C type without its stars, if it has one.
    fn plain_type(&self, base: &str) -> Option<String> {
        let among = |names: &[String]| names.iter().any(|name| name == base);
        Some(match base {
            "int" | "unsigned int" => "integer(c_int)".into(),
            "size_t" => "integer(c_size_t)".into(),
            "float" => "real(c_float)".into(),
            "double" => "real(c_double)".into(),
            "double _Complex" => "complex(c_double_complex)".into(),
            "char" => "character(kind=c_char)".into(),
            _ if among(&self.enums) => "integer(c_int)".into(),
            _ if among(&self.callbacks) => "type(c_funptr)".into(),
            _ if self.is_struct(base) => format!("type({base})"),
            _ => return None,
        })
    }

    fn is_struct(&self, base: &str) -> bool {
        self.structs.iter().any(|(name, _)| name == base)
    }

    fn value_type(&self, variable: &Variable) -> String {
        match variable.pointers {
            0 => self.plain_type(&variable.base).expect(&variable.base),
            _ => "type(c_ptr)".into(),
        }
    }

    /// Arrays and structs go by reference, and leaving one out passes null. Handles, and the
    /// pointers that the library only keeps, go by value.
    fn argument_type(&self, argument: &Variable, beside_callback: bool) -> String {
        let Variable { base, name, .. } = argument;
        match (argument.pointers, self.plain_type(base)) {
            (1, Some(plain)) if self.is_struct(base) || name == "pack" => {
                format!("{plain}, optional")
            }
            (1, Some(plain)) => format!("{plain}, dimension(*), optional"),
            (1, None) if base == "void" && !beside_callback && name != "mycomm" => {
                "type(*), dimension(*), optional".into()
            }
            (0 | 1, _) => format!("{}, value", self.value_type(argument)),
            _ if base == "void" => "type(c_ptr), dimension(*)".into(),
            _ => "type(c_ptr)".into(),
        }
    }

    fn derived_type(&self, name: &str, members: &[Variable], renamed: &[(&str, &str)]) -> String {
        let mut text = format!("\n  type, bind(c) :: {name}\n");
        for member in members {
            let other = renamed.iter().find(|(c_name, _)| *c_name == member.name);
            let name = other.map_or(member.name.as_str(), |(_, name)| name);
            text += &format!("    {} :: {name}", self.value_type(member));
            if !member.lengths.is_empty() {
                text += &format!("({})", member.lengths.join(", "));
            }
            text.push('\n');
        }
        text + "  end type\n"
    }

    fn procedure(&self, head: &Variable, arguments: &[Variable]) -> String {
        let mut names: Vec<String> = Vec::new();
        for argument in arguments {
            let name = argument.name.trim_matches('_');
            let taken = names.iter().any(|other| other.eq_ignore_ascii_case(name));
            names.push(format!("{name}{}", if taken { "_" } else { "" }));
        }
        let is_subroutine = head.base == "void" && head.pointers == 0;
        let keyword = if is_subroutine { "subroutine" } else { "function" };
        let (name, list) = (&head.name, names.join(", "));
        let mut text = format!("    {keyword} {name}({list}) &\n        bind(c, name='{name}')\n      import\n");
        if !is_subroutine {
            text += &format!("      {} :: {name}\n", self.value_type(head));
        }
        let has_callback = arguments.iter().any(|argument| self.callbacks.contains(&argument.base));
        for (argument, name) in arguments.iter().zip(names) {
            text += &format!("      {} :: {name}\n", self.argument_type(argument, has_callback));
        }
        text + &format!("    end {keyword}\n")
    }

    fn modules(&self) -> String {
        let mut text = format!(
            "! {NOTICE}\n\n! The calls of quda.h and dslash_quda.h, under their C names.\n\
             module quda\n  use, intrinsic :: iso_c_binding\n  implicit none\n\n"
        );
        for (name, value) in &self.constants {
            text += &format!("  integer(c_int), parameter :: {name} = {value}\n");
        }
        for (name, members) in &self.structs {
            text += &self.derived_type(name, members, &[]);
        }
        text += "\n  interface\n";
        for (head, arguments) in &self.functions {
            text += &self.procedure(head, arguments);
        }
        text += &format!(
            "  end interface\n\ncontains\n\n  {LAST_ERROR}end module\n\n\
             ! The types that the calls of quda_fortran.h take.\n\
             module quda_fortran\n  use quda\n  implicit none\n  private\n  \
             public :: quda_gauge_param, quda_invert_param\n"
        );
        for (name, members) in &self.structs {
            match name.as_str() {
                "QudaGaugeParam" => text += &self.derived_type("quda_gauge_param", members, RENAMED),
                "QudaInvertParam" => text += &self.derived_type("quda_invert_param", members, RENAMED),
                _ => {}
            }
        }
        text + "end module\n"
    }

    fn macros(&self) -> String {
        let types = self.enums.iter().map(|name| (name.as_str(), "integer(4)"));
        let values = self.constants.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let lines = types.chain(values).map(|(name, value)| format!("#define {name} {value}\n"));
        format!("/* enum_quda.h for preprocessed Fortran.\n   {NOTICE} */\n{}", lines.collect::<String>())
    }
}

#[test]
fn committed_fortran_is_current() {
    let headers = ["quda_constants.h", "enum_quda.h", "quda.h", "dslash_quda.h"];
    for (name, text) in [
        ("quda.f90", Interface::of(&headers).modules()),
        ("enum_quda_fortran.h", Interface::of(&["enum_quda.h"]).macros()),
    ] {
        let path = include_folder().join(name);
        if env::var_os("WRITE_HEADERS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == text, "{name} is stale: run make headers");
    }
}
