//! What becomes of an attribute that is not found.

use xc_frontend::{ClassId, Constant, KnownClass, Symbol, misspelling_hint};

use super::{Failure, FailureKind, Machine, Value};
use crate::types::Ty;
use crate::world::nearest_name;

impl dyn Machine + '_ {
    pub(super) fn missing_attribute(&mut self, object: Value, name: Symbol, surely: bool) -> Option<Value> {
        let member = self.member(object);
        let (message, candidates) = match self.constant(object) {
            Some(Constant::Module(module)) => {
                let message = format!("module '{}' has no attribute '{name}'", self.env().modules[module].name);
                (message, self.env().module_member_names(module))
            }
            Some(Constant::Class(class)) => {
                let message = format!("type object '{}' has no attribute '{name}'", self.env().classes[class].name);
                (message, self.attribute_names(class))
            }
            _ => {
                let class = self.world().class_of(member);
                let message = format!("'{}' object has no attribute '{name}'", self.world().class_name(member));
                (message, self.attribute_names(class))
            }
        };
        if !surely {
            return self.raise(KnownClass::AttributeError, &message);
        }
        if self.lacks_library_field(member, name) {
            let class = self.world().class_name(member);
            let message = format!("this '{class}' has not been set up by the class that it derives from");
            return self.refuse(message, "call super().__init__(...) in its __init__");
        }
        if self.cpython_has(object, name) {
            let hint = Some(misspelling_hint(name.as_str(), candidates)).filter(|hint| !hint.is_empty());
            return self.refuse(
                format!("{message} in xc"),
                hint.as_deref().unwrap_or("docs/language.md and docs/modules.md say what is supported"),
            );
        }
        let is_declared = matches!(self.constant(object), Some(Constant::Module(module))
            if candidates.contains(&name) || self.env().has_lost_names(module));
        let hint = match object.ty {
            Ty::NONE => Some("test it with 'is None' first".to_owned()),
            _ => nearest_name(name, candidates).map(|near| format!("did you mean '{near}'?")),
        };
        let class = self.world().class(KnownClass::AttributeError);
        let kind = if is_declared { FailureKind::Unbound(class) } else { FailureKind::MissingAttribute(class, name) };
        self.fail(Failure { hint, ..Failure::new(kind, message) })
    }

    fn attribute_names(&mut self, class: ClassId) -> Vec<Symbol> {
        let world = self.world();
        let defined = world.env.classes[class].order.iter().flat_map(|&class| world.env.classes[class].members.keys());
        let stored = world.knowledge.survey.stored_attributes.iter();
        let fields = stored.filter(|&&name| world.knowledge.survey.sets_field(world.env, class, name));
        let declared = world.env.classes[class].fields.keys();
        defined.chain(fields).chain(declared).copied().collect()
    }
}
