//! The seam between the compiler and whatever knows the names that a program does not define.

use crate::LangIndex;

/// A module's text, as a `Resolver` found it.
#[derive(Clone, Default, Debug)]
pub struct ModuleSource {
    /// As the user should see it; for the library, relative to `runtime/lib`.
    pub path: String,
    pub text: String,
    pub library: bool,
    /// Someone else's code, found in `lib/` or on the search path.
    pub installed: bool,
    /// An `__init__.py`, or a folder of modules.
    pub package: bool,
    /// A `.pyi` file: its functions have no bodies.
    pub interface: bool,
}

pub trait Resolver {
    /// The user's module with this dotted name. The error says why a file that exists cannot be used.
    fn user_module(&mut self, name: &str) -> Result<Option<ModuleSource>, String>;

    /// The last parts of the names of a user's package's modules, in order.
    fn modules_in(&mut self, _package: &str) -> Vec<String> {
        Vec::new()
    }

    /// Where the library has its language items.
    fn lang_index(&mut self) -> LangIndex;

    /// The module of `runtime/lib` with this dotted name. The library's own imports ask only this.
    fn library_module(&mut self, name: &str) -> Option<ModuleSource>;
}
