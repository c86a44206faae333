//! What lies outside the subset, each with what to write instead.

use crate::Symbol;

/// For a builtin that xc does not have.
pub fn builtin_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "eval" | "exec" | "compile" => "code cannot be made at run time: write it as a function",
        "globals" | "locals" | "vars" | "dir" | "__builtins__" => {
            "names cannot be listed at run time: keep the values in a dict"
        }
        "open" | "__file__" => "the device has no files: put the data in the program, as a bytes literal or a list",
        "input" => "the device has no keyboard: put the data in the program",
        "__import__" => "write an import statement",
        "delattr" => "write 'del x.name'",
        "exit" | "quit" => "call sys.exit()",
        "breakpoint" | "help" | "copyright" | "credits" | "license" => "remove the call",
        "aiter" | "anext" | "ExceptionGroup" | "BaseExceptionGroup" => "use generators and plain exceptions",
        "UnicodeTranslateError" => "use UnicodeError",
        _ => return None,
    })
}

/// For a special method that xc would never call.
pub fn member_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "__del__" => "give the class a close() method, or use it in a 'with' statement",
        "__getattribute__" | "__delattr__" => "use __getattr__, or properties",
        "__delete__" => "use a property with a deleter",
        "__class_getitem__" => "derive from typing.Generic, or write a class method",
        "__subclasshook__" | "__instancecheck__" | "__subclasscheck__" => "use typing.Protocol",
        "__mro_entries__" | "__prepare__" => "name the base classes directly",
        _ => return None,
    })
}

pub const ASYNC: (&str, &str) =
    ("'async' is not supported", "write a generator, and use 'yield from' in place of 'await'");

/// How a form may be used, for when it is taken as a value.
pub fn form_hint(name: &str) -> &'static str {
    match name {
        "super" => "write super().name in a method",
        "property" | "staticmethod" | "classmethod" | "cached_property" | "abstractmethod" => {
            "use it as the only decorator of a method"
        }
        "total_ordering" | "dataclass" | "unique" | "runtime_checkable" => "use it as a decorator of a class",
        "namedtuple" | "NamedTuple" => "give it a literal name and literal field names",
        "field" => "use it as the value of a field in a dataclass",
        "auto" => "use it as the whole value of an enum's member",
        _ => "use it only in annotations",
    }
}

pub fn near_name_hint(name: &str, candidates: impl IntoIterator<Item = Symbol>) -> String {
    let limit = name.chars().count().div_ceil(3);
    let others = candidates.into_iter().map(|candidate| candidate.as_str()).filter(|&other| other != name);
    let scored = others.map(|other| (strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()), other));
    match scored.min() {
        Some((distance, other)) if distance <= limit && distance < name.len() => format!("did you mean '{other}'?"),
        _ => String::new(),
    }
}
