//! The attributes that say what a function, a class or a module is, such as `__name__`.

use xc_frontend::{Constant, DefinitionKind, ModuleRole, Symbol};

use super::Machine;
use crate::types::{Member, RecordKind};

impl dyn Machine + '_ {
    pub(super) fn built_in_attribute(&mut self, member: Member, name: Symbol) -> Option<Constant> {
        let name = name.as_str().strip_prefix("__")?.strip_suffix("__")?;
        if name == "class" {
            return Some(Constant::Class(self.world().visible_class(member)));
        }
        let bound = match member {
            Member::Record(record) => match self.types().record_of(record).kind {
                RecordKind::Method(definition) => Some(definition),
                _ => None,
            },
            _ => None,
        };
        let function = bound.or_else(|| self.function_of(member));
        let constant = self.types().member_constant(member).cloned();
        let env = self.env();
        let (short, qualified, module) = match (function, constant) {
            (Some(function), _) => {
                let definition = &env.definitions[function];
                if name == "doc" {
                    return Some(definition.documentation.clone().map_or(Constant::None, Constant::Str));
                }
                (definition.name, definition.qualified_name, definition.module)
            }
            (_, Some(Constant::Class(class))) => {
                let class = &env.classes[class];
                (class.name, class.qualified_name, class.module)
            }
            (_, Some(Constant::Module(module))) if matches!(name, "file" | "doc" | "package") => {
                return env.module_constant(module, format!("__{name}__").into());
            }
            (_, Some(Constant::Module(module))) => (env.modules[module].name, env.modules[module].name, module),
            _ => return None,
        };
        let text = match name {
            "name" | "qualname"
                if let Some(DefinitionKind::Intrinsic(it)) = function.map(|id| &env.definitions[id].kind) =>
            {
                it.shown_name()
            }
            "name" => short.as_str(),
            "qualname" => qualified.as_str(),
            "module" => match env.modules[module].name.as_str() {
                name if env.modules[module].body.is_some() => name,
                _ if env.has_role(module, ModuleRole::BuiltIn) => "builtins",
                name => name.split("._").next()?,
            },
            _ => return None,
        };
        Some(Constant::Str(text.into()))
    }
}
