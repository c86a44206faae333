//! What lies outside the subset, each with what to write instead.

use crate::Form;

/// For a builtin that xc does not have.
pub fn builtin_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "eval" | "exec" | "compile" => "code cannot be made at run time: write it as a function",
        "locals" | "__builtins__" => "names cannot be listed at run time: keep the values in a dict",
        "breakpoint" | "help" | "copyright" | "credits" | "license" => "remove the call",
        "UnicodeTranslateError" => "use UnicodeError",
        _ => return None,
    })
}

/// For a special method that xc would never call.
pub fn member_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "__getattribute__" => "use __getattr__, or properties",
        "__subclasshook__" | "__instancecheck__" | "__subclasscheck__" => "use typing.Protocol",
        "__mro_entries__" | "__prepare__" => "name the base classes directly",
        _ => return None,
    })
}

/// For a module of CPython's, MicroPython's or CircuitPython's that xc lacks for a reason.
pub fn module_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "network" | "bluetooth" | "ubluetooth" | "aioble" | "espnow" | "socket" | "usocket" | "ssl" | "urequests"
        | "requests" | "ntptime" | "umqtt" | "wifi" | "socketpool" | "_bleio" | "radio" => {
            "xc has no drivers for radios or networks"
        }
        "_thread" | "threading" => "xc runs one thread, on one core: use asyncio, or a machine.Timer",
        "pyb" | "esp" | "esp32" | "microbit" => "xc has the portable `machine`, which docs/machine.md describes",
        _ => return None,
    })
}

/// How a form may be used, for when it is taken as a value.
pub fn form_hint(form: Form) -> &'static str {
    match form {
        Form::Super => "write super().name in a method",
        Form::CachedProperty | Form::AbstractMethod => "use it as the only decorator of a method",
        Form::Globals | Form::Import | Form::ImportModule => "call it where it is named",
        Form::Native | Form::Viper => "use it as a decorator of a function",
        Form::TotalOrdering | Form::Dataclass | Form::RuntimeCheckable => "use it as a decorator of a class",
        Form::NamedTupleFactory | Form::NamedTuple => "give it a literal name and literal field names",
        Form::Field => "use it as the value of a field in a dataclass",
        Form::Auto => "use it as the whole value of an enum's member",
        _ => "use it only in annotations",
    }
}
